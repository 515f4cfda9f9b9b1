"""The same things in other words, through glue of their own."""

from desk import Desk
from library import Library, RefusedError
from pytest_bdd import given, parsers, then, when


@given("the doors are open")
@given("une bibliothèque ouverte")
def doors_are_open(desk: Desk) -> None:
    desk.library = Library()


@given(parsers.parse('the catalogue lists "{book}"'))
@given(parsers.parse('le livre "{book}"'))
def lists(desk: Desk, book: str) -> None:
    desk.library.add(book)


@given(parsers.parse("{who} has a library card"))
def has_a_card(desk: Desk, who: str) -> None:
    desk.library.join(who)


@given(parsers.parse('"{book}" is checked out by {who}'))
@when(parsers.parse('"{book}" is checked out by {who}'))
def is_checked_out(desk: Desk, book: str, who: str) -> None:
    try:
        desk.days = desk.library.borrow(who, book)
    except RefusedError as why:
        desk.refusal = why


@when(parsers.parse('"{book}" comes back {weeks:d} weeks overdue'))
def comes_back(desk: Desk, book: str, weeks: int) -> None:
    try:
        desk.receipt = desk.library.take_back(book, 7 * weeks)
    except RefusedError as why:
        desk.refusal = why


@then(parsers.parse("the card of {who} shows {expected:d} loans"))
def card_shows(desk: Desk, who: str, expected: int) -> None:
    loans = desk.library.loans(who)
    if loans != expected:
        raise AssertionError(f"the card shows {loans}")


@then(parsers.parse("the desk asks for {euros:d}.{cents:d} euros"))
def asks_for(desk: Desk, euros: int, cents: int) -> None:
    if desk.receipt.fine_cents != 100 * euros + cents:
        raise AssertionError(f"the desk asks for {desk.receipt.fine_cents} cents")


@then(parsers.parse('"{titre}" est en rayon'))
def est_en_rayon(desk: Desk, titre: str) -> None:
    if not desk.library.available(titre):
        raise AssertionError(f"{titre} n'est pas en rayon")
