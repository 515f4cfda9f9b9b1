from library import Library, Receipt, RefusedError


class Desk:
    """What the steps of one scenario share."""

    library: Library
    days: int
    refusal: RefusedError | None = None
    receipt: Receipt
    ticket: str
    note: int
    found: list[str]
    mark: str
