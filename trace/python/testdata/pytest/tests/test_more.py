from pytest_bdd import scenarios

scenarios("more.feature")
