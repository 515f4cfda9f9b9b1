import pytest
from desk import Desk

pytest_plugins = ["lending_steps", "front_desk_steps"]


@pytest.fixture
def desk() -> Desk:
    return Desk()
