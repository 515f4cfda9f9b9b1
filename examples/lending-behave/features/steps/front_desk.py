"""The same things in other words, through glue of their own."""

from behave import given, then, when
from behave.runner import Context
from library import Library, RefusedError


@given("the doors are open")
@given("une bibliothèque ouverte")
def doors_are_open(context: Context) -> None:
    context.library = Library()


@given('the catalogue lists "{book}"')
@given('le livre "{book}"')
def lists(context: Context, book: str) -> None:
    context.library.add(book)


@given("{who} has a library card")
def has_a_card(context: Context, who: str) -> None:
    context.library.join(who)


@given('"{book}" is checked out by {who}')
@when('"{book}" is checked out by {who}')
def is_checked_out(context: Context, book: str, who: str) -> None:
    try:
        context.days = context.library.borrow(who, book)
    except RefusedError as why:
        context.refusal = why


@when('"{book}" comes back {weeks:d} weeks overdue')
def comes_back(context: Context, book: str, weeks: int) -> None:
    try:
        context.receipt = context.library.take_back(book, 7 * weeks)
    except RefusedError as why:
        context.refusal = why


@then("the card of {who} shows {expected:d} loans")
def card_shows(context: Context, who: str, expected: int) -> None:
    loans = context.library.loans(who)
    if loans != expected:
        raise AssertionError(f"the card shows {loans}")


@then("the desk asks for {euros:d}.{cents:d} euros")
def asks_for(context: Context, euros: int, cents: int) -> None:
    if context.receipt.fine_cents != 100 * euros + cents:
        raise AssertionError(f"the desk asks for {context.receipt.fine_cents} cents")


@then('"{titre}" est en rayon')
def est_en_rayon(context: Context, titre: str) -> None:
    if not context.library.available(titre):
        raise AssertionError(f"{titre} n'est pas en rayon")
