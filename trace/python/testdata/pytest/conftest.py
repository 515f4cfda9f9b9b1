import logging
import types

import pytest
from pytest_bdd import given, parsers, when
from store import Store

pytest_plugins = ["tests.common_steps"]

unseen = []

READS = {
    "title": lambda request: request.node.name,
    "node": lambda request: request.node.nodeid,
    "module": lambda request: request.module.__name__,
    "function": lambda request: request.function,
    "marks": lambda request: [mark.name for mark in request.node.iter_markers()],
    "ticket": lambda request: request.node.get_closest_marker("JIRA-7"),
    "keywords": lambda request: list(request.keywords),
    "row": lambda request: request.getfixturevalue("_pytest_bdd_example"),
    "parameters": lambda request: request.node.callspec.params,
    "spelling": lambda request: f"{request.node!r}",
    "currency": lambda request: request.getfixturevalue("currency"),
    "till": lambda request: request.getfixturevalue("till"),
    "guard": lambda request: request.getfixturevalue("guard"),
    "lock": lambda request: request.getfixturevalue("lock"),
    "finalizer": lambda request: request.addfinalizer(unseen.clear),
    "folder": lambda request: request.getfixturevalue("tmp_path"),
    "database": lambda request: request.getfixturevalue("database"),
}


@pytest.fixture
def context(request):
    store = Store()
    yield types.SimpleNamespace(store=store)
    if request.node.get_closest_marker("audited"):
        assert store.audit()


@pytest.fixture
def currency():
    return "euro"


@pytest.fixture(scope="module")
def till():
    return []


@pytest.fixture(scope="session")
def database():
    return Store()


@pytest.fixture
def guard(context):
    yield
    if context.store._notes == ["broken"]:
        raise AssertionError


@pytest.fixture
def lock():
    with open(__file__):
        yield


def pytest_collection_modifyitems(items):
    for item in items:
        if "marked_by_title" in item.name:
            item.add_marker(pytest.mark.filterwarnings("error::UserWarning"))


def pytest_bdd_before_scenario(feature, scenario):
    logging.info("starting %s in %s", scenario.name, feature.name)
    if "titled" in scenario.tags:
        unseen.append(scenario.name)
    if "lined" in scenario.tags:
        unseen.append(scenario.line_number)
    if "filed" in scenario.tags:
        unseen.append(feature.filename)


def pytest_bdd_before_step(scenario, step):
    if "keyworded" in scenario.tags:
        unseen.append(step.keyword)


@when(parsers.parse("the glue reads the {what:w}"))
def reads(request, what):
    unseen.append(READS[what](request))


@when("the title is noted")
def title_is_noted(context, request):
    context.store.note(request.node.name)


@given("a payer", target_fixture="payer")
@given("a payee", target_fixture="payee")
def party():
    return object()


@when("the bell rings")
def bell():
    unseen.append("bell")


@when(parsers.re(r"(?P<n>\d+) is read as it is"))
@when(parsers.re(r"(?P<n>\d+) is read as a number"), converters={"n": int})
def read_as(n):
    unseen.append(n)
