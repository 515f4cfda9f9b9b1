from datetime import datetime, timezone

from desk import Desk
from library import Capped, Daily, Library, RefusedError, shelfmark
from pytest_bdd import given, parsers, then, when


@given("an open library")
def an_open_library(desk: Desk) -> None:
    desk.library = Library()


@given(parsers.parse("a limit of {books:d} book"))
@given(parsers.parse("a limit of {books:d} books"))
def a_limit(desk: Desk, books: int) -> None:
    desk.library.set_limit(books)


@given("daily fines")
def daily_fines(desk: Desk) -> None:
    desk.library.set_policy(Daily())


@given("capped fines")
def capped_fines(desk: Desk) -> None:
    desk.library.set_policy(Capped())


@given(parsers.parse('the book "{title}"'))
def the_book(desk: Desk, title: str) -> None:
    desk.library.add(title)


@given(parsers.parse("the member {name}"))
def the_member(desk: Desk, name: str) -> None:
    desk.library.join(name)


@given("the books:")
def the_books(desk: Desk, datatable: list[list[str]]) -> None:
    for (title,) in datatable:
        desk.library.add(title)


@given(parsers.parse('{name} has "{title}" on loan'))
def has_on_loan(desk: Desk, name: str, title: str) -> None:
    the_book(desk, title)
    the_member(desk, name)
    borrows(desk, name, title)


@when(parsers.parse('{name} borrows "{title}"'))
def borrows(desk: Desk, name: str, title: str) -> None:
    try:
        desk.days = desk.library.borrow(name, title)
    except RefusedError as refusal:
        desk.refusal = refusal


@when(parsers.parse('"{title}" is returned {late:d} days late'))
def is_returned(desk: Desk, title: str, late: int) -> None:
    try:
        desk.receipt = desk.library.take_back(title, late)
    except RefusedError as refusal:
        desk.refusal = refusal


@when(parsers.parse('"{title}" is put on hold'))
def is_put_on_hold(desk: Desk, title: str) -> None:
    desk.ticket = desk.library.hold(title, datetime.now(timezone.utc))


@when("the librarian notes:")
def notes(desk: Desk, docstring: str) -> None:
    desk.note = desk.library.note(docstring)


@when(parsers.parse('I search for "{word}"'))
def search(desk: Desk, word: str) -> None:
    desk.found = desk.library.search(word)


@when(parsers.parse("a book by {author} is labelled"))
def is_labelled(desk: Desk, author: str) -> None:
    desk.mark = shelfmark(author)


@then(parsers.parse("{name} holds {books:d} book"))
@then(parsers.parse("{name} holds {books:d} books"))
def holds(desk: Desk, name: str, books: int) -> None:
    assert desk.library.loans(name) == books


@then(parsers.parse('"{title}" is on the shelf'))
def is_on_the_shelf(desk: Desk, title: str) -> None:
    assert desk.library.available(title)


@then(parsers.parse('"{title}" is not on the shelf'))
def is_not_on_the_shelf(desk: Desk, title: str) -> None:
    assert not desk.library.available(title)


@then(parsers.parse("it may be kept for {days:d} days"))
def may_be_kept(desk: Desk, days: int) -> None:
    assert desk.days == days


@then("the request is accepted")
def is_accepted(desk: Desk) -> None:
    assert desk.refusal is None


@then(parsers.parse("the fine is {cents:d} cents"))
def the_fine_is(desk: Desk, cents: int) -> None:
    assert desk.receipt.fine_cents == cents


@then("the member is suspended")
def is_suspended(desk: Desk) -> None:
    assert desk.receipt.suspended


@then("the member is not suspended")
def is_not_suspended(desk: Desk) -> None:
    assert not desk.receipt.suspended


@then(parsers.parse('the ticket reserves "{title}"'))
def reserves(desk: Desk, title: str) -> None:
    assert desk.library.held(desk.ticket) == title


@then(parsers.parse("the note has {characters:d} characters"))
def the_note_has(desk: Desk, characters: int) -> None:
    assert len(desk.library.read_note(desk.note)) == characters


@then(parsers.parse("I find {books:d} books"))
def find(desk: Desk, books: int) -> None:
    assert len(desk.found) == books


@then(parsers.parse('its spine says "{mark}"'))
def spine_says(desk: Desk, mark: str) -> None:
    assert desk.mark == mark


@then(parsers.parse("a week has {days:d} days"))
def a_week_has(days: int) -> None:
    assert days == 7


@then(parsers.parse("a euro has {cents:d} cents"))
def a_euro_has(cents: int) -> None:
    assert cents == 100
