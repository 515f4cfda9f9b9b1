"""The labels on the spines of books."""

_marks: dict[str, str] = {}


def shelfmark(author: str) -> str:
    if author not in _marks:
        _marks[author] = author[:3].upper()
    return _marks[author]
