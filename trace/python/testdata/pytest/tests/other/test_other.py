from pytest_bdd import scenarios

scenarios("other.feature")
