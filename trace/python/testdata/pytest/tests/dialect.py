import pytest_bdd
from pytest_bdd import parsers


def _parsing(decorator):
    return lambda pattern: decorator(parsers.parse(pattern) if isinstance(pattern, str) else pattern)


given, when, then = map(_parsing, (pytest_bdd.given, pytest_bdd.when, pytest_bdd.then))


def typed(pattern, **types):
    return parsers.parse(pattern, extra_types=types)
