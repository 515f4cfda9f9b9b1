"""The prices of a late return, in cents."""


class Daily:
    """Charges by the day, after two days of grace."""

    def fine(self, days_late: int) -> int:
        if days_late <= 2:
            return 0
        return 25 * days_late


class Capped(Daily):
    """Never charges more than 500."""

    def fine(self, days_late: int) -> int:
        return min(super().fine(days_late), 500)
