import os

import pytest


@pytest.fixture
def currency():
    return "yen"


def pytest_runtest_setup():
    os.environ["SHOP"] = "other"
