from datetime import datetime, timezone

from behave import given, then, when
from behave.runner import Context
from library import Capped, Daily, Library, RefusedError, shelfmark


@given("an open library")
def an_open_library(context: Context) -> None:
    context.library = Library()


@given("a limit of {books:d} book")
@given("a limit of {books:d} books")
def a_limit(context: Context, books: int) -> None:
    context.library.set_limit(books)


@given("daily fines")
def daily_fines(context: Context) -> None:
    context.library.set_policy(Daily())


@given("capped fines")
def capped_fines(context: Context) -> None:
    context.library.set_policy(Capped())


@given('the book "{title}"')
def the_book(context: Context, title: str) -> None:
    context.library.add(title)


@given("the member {name}")
def the_member(context: Context, name: str) -> None:
    context.library.join(name)


@given("the books:")
def the_books(context: Context) -> None:
    for (title,) in [context.table.headings, *context.table]:
        context.library.add(title)


@given('{name} has "{title}" on loan')
def has_on_loan(context: Context, name: str, title: str) -> None:
    the_book(context, title)
    the_member(context, name)
    borrows(context, name, title)


@when('{name} borrows "{title}"')
def borrows(context: Context, name: str, title: str) -> None:
    try:
        context.days = context.library.borrow(name, title)
    except RefusedError as refusal:
        context.refusal = refusal


@when('"{title}" is returned {late:d} days late')
def is_returned(context: Context, title: str, late: int) -> None:
    try:
        context.receipt = context.library.take_back(title, late)
    except RefusedError as refusal:
        context.refusal = refusal


@when('"{title}" is put on hold')
def is_put_on_hold(context: Context, title: str) -> None:
    context.ticket = context.library.hold(title, datetime.now(timezone.utc))


@when("the librarian notes:")
def notes(context: Context) -> None:
    context.note = context.library.note(context.text)


@when('I search for "{word}"')
def search(context: Context, word: str) -> None:
    context.found = context.library.search(word)


@when("a book by {author} is labelled")
def is_labelled(context: Context, author: str) -> None:
    context.mark = shelfmark(author)


@then("{name} holds {books:d} book")
@then("{name} holds {books:d} books")
def holds(context: Context, name: str, books: int) -> None:
    assert context.library.loans(name) == books


@then('"{title}" is on the shelf')
def is_on_the_shelf(context: Context, title: str) -> None:
    assert context.library.available(title)


@then('"{title}" is not on the shelf')
def is_not_on_the_shelf(context: Context, title: str) -> None:
    assert not context.library.available(title)


@then("it may be kept for {days:d} days")
def may_be_kept(context: Context, days: int) -> None:
    assert context.days == days


@then("the request is accepted")
def is_accepted(context: Context) -> None:
    assert context.refusal is None


@then("the fine is {cents:d} cents")
def the_fine_is(context: Context, cents: int) -> None:
    assert context.receipt.fine_cents == cents


@then("the member is suspended")
def is_suspended(context: Context) -> None:
    assert context.receipt.suspended


@then("the member is not suspended")
def is_not_suspended(context: Context) -> None:
    assert not context.receipt.suspended


@then('the ticket reserves "{title}"')
def reserves(context: Context, title: str) -> None:
    assert context.library.held(context.ticket) == title


@then("the note has {characters:d} characters")
def the_note_has(context: Context, characters: int) -> None:
    assert len(context.library.read_note(context.note)) == characters


@then("I find {books:d} books")
def find(context: Context, books: int) -> None:
    assert len(context.found) == books


@then('its spine says "{mark}"')
def spine_says(context: Context, mark: str) -> None:
    assert context.mark == mark


@then("a week has {days:d} days")
def a_week_has(context: Context, days: int) -> None:
    assert days == 7


@then("a euro has {cents:d} cents")
def a_euro_has(context: Context, cents: int) -> None:
    assert cents == 100
