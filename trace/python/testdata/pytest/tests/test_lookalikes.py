from pytest_bdd import scenarios

scenarios("lookalikes.feature", "shared.feature")


def test_that_is_no_scenario():
    pass
