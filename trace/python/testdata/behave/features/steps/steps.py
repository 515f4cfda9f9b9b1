import copy
import operator

from behave import given, when
from tests.common_steps import unseen

READS = {
    "title": lambda context: context.scenario.name,
    "line": lambda context: context.scenario.line,
    "place": lambda context: str(context.scenario.location),
    "file": lambda context: context.scenario.filename,
    "feature": lambda context: context.feature.name,
    "description": lambda context: context.scenario.description,
    "tags": lambda context: context.tags,
    "ticket": lambda context: "JIRA-7" in context.tags,
    "row": lambda context: context.active_outline["unused"],
    "spelling": lambda context: f"{context.scenario!r}",
    "fields": lambda context: vars(context.scenario),
    "copy": lambda context: copy.copy(context.scenario),
    "getter": lambda context: operator.attrgetter("scenario.name")(context),
}


@when("the glue reads the {what:w}")
def reads(context, what):
    unseen.append(READS[what](context))


@when("the title is noted")
def title_is_noted(context):
    context.store.note(context.scenario.name)


@when("the title is printed")
def title_is_printed(context):
    print(f"in {context.scenario.name}")


@when("the title is written to a file")
def title_is_written(context):
    with open("title.txt", "w") as file:
        print(context.scenario.name, file=file)


@given("this")
def this(context):
    unseen.append((context.text, context.table))


@given("the table's line")
def line_of_table(context):
    unseen.append(context.table.line)


@when("a step runs others")
def runs_others(context):
    context.execute_steps("When 1 nested arrive\nThen 1 nested are in store")
