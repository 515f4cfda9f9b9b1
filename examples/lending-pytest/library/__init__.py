"""Lends books to members, and fines late returns."""

from library.lending import Library, Receipt, RefusedError
from library.policy import Capped, Daily
from library.shelfmarks import shelfmark

__all__ = ["Capped", "Daily", "Library", "Receipt", "RefusedError", "shelfmark"]
