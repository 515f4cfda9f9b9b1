import pytest
from pytest_bdd import scenarios

scenarios("autouse.feature")


@pytest.fixture(autouse=True)
def _abroad(monkeypatch):
    monkeypatch.setenv("SHOP", "abroad")
