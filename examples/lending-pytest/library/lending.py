"""A catalogue, its members and their loans."""

import itertools
import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime

from library.policy import Daily

_note_numbers = itertools.count(1)


class RefusedError(Exception):
    """A loan or a return is refused."""


@dataclass
class Receipt:
    title: str
    fine_cents: int
    suspended: bool = False


class Library:
    def __init__(self) -> None:
        self._policy = Daily()
        self._limit = 3
        self._holders: dict[str, str] = {}  # title to borrower, "" when shelved
        self._members: dict[str, int] = {}  # name to number of loans
        self._holds: dict[str, str] = {}  # ticket to title
        self._notes: dict[int, str] = {}

    def set_limit(self, books: int) -> None:
        self._limit = books

    def set_policy(self, policy: Daily) -> None:
        self._policy = policy

    def add(self, title: str) -> None:
        self._holders[title] = ""

    def join(self, name: str) -> None:
        self._members[name] = 0

    def loans(self, name: str) -> int:
        return self._members[name]

    def available(self, title: str) -> bool:
        return self._holders.get(title) == ""

    def borrow(self, name: str, title: str) -> int:
        """Lend a book, and return the number of days that it may be kept."""
        if title not in self._holders:
            raise RefusedError("unknown")
        if self._holders[title]:
            raise RefusedError("on loan")
        if self._members[name] >= self._limit:
            raise RefusedError("loan limit reached")
        self._holders[title] = name
        self._members[name] += 1
        return 21

    def take_back(self, title: str, days_late: int) -> Receipt:
        holder = self._holders.get(title)
        if not holder:
            raise RefusedError("not on loan")
        self._holders[title] = ""
        self._members[holder] -= 1
        receipt = Receipt(title, self._policy.fine(days_late))
        if days_late >= 30:
            receipt.suspended = True
        return receipt

    def hold(self, title: str, at: datetime) -> str:
        """Reserve a book, and return a random ticket."""
        ticket = f"{at:%Y%m%d}{secrets.token_hex(8)}"
        self._holds[ticket] = title
        return ticket

    def held(self, ticket: str) -> str:
        return self._holds[ticket]

    def note(self, text: str) -> int:
        """File a note under a number that is unique in the process."""
        number = next(_note_numbers)
        self._notes[number] = text
        return number

    def read_note(self, number: int) -> str:
        return self._notes[number]

    def search(self, word: str) -> list[str]:
        """Look through all shelves at once for available titles with a word."""
        with ThreadPoolExecutor() as pool:
            looks = {title: pool.submit(self.available, title) for title in self._holders}
        return sorted(title for title, look in looks.items() if look.result() and word in title)
