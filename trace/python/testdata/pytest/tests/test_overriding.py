import pytest
from pytest_bdd import scenarios, when

scenarios("overriding.feature")


@pytest.fixture
def currency():
    return "pound"


@when("the bell rings")
def bell():
    pass
