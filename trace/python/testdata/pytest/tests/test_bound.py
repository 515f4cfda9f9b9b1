from unittest import mock

import pytest
from pytest_bdd import scenario


@scenario("bound.feature", "An empty body")
def test_empty():
    """It does nothing."""


@scenario("bound.feature", "A body again")
def test_body():
    assert sorted("ba") == ["a", "b"]


@scenario("bound.feature", "A fixture again")
def test_fixture(capsys):
    pass


@pytest.mark.filterwarnings("error::UserWarning")
@scenario("bound.feature", "A mark again")
def test_mark():
    pass


@mock.patch.dict("os.environ", SHOP="patched")
@scenario("bound.feature", "A patch again")
def test_patch():
    pass


@pytest.mark.parametrize("currency", ["euro", "yen"])
@scenario("bound.feature", "Parameters again")
def test_parameters(currency):
    pass
