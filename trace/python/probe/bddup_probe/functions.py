"""Names the functions that serve as steps, hooks and fixtures."""

from __future__ import annotations

from collections import Counter
from types import FunctionType
from typing import Any

from . import loader, roles

_names: dict[int, tuple[object, str]] = {}
_made: Counter[str] = Counter()


def location(function: Any) -> str:
    """Say where a function is written, in the same words for any checkout."""
    if not isinstance(function, FunctionType):
        return type(function).__qualname__
    code = function.__code__
    return f"{roles.own_name(code.co_filename) or function.__module__}:{code.co_firstlineno}"


def identify(function: object) -> str:
    """Tell a function from all others, also from those that the same factory or decorator made.

    Such functions are numbered as they come, so the first call should be when the function is registered.
    """
    if id(function) not in _names:
        place = location(function)
        _made[place] += 1
        _names[id(function)] = function, f"{place}#{_made[place]}"
    return _names[id(function)][1]


def _role(function: object) -> str | None:
    function = getattr(function, "__func__", function)
    return loader.role_of(function.__code__.co_filename) if isinstance(function, FunctionType) else None


def is_glue(function: object) -> bool:
    """Report whether the probe sees when a function does anything."""
    return _role(function) == roles.GLUE


def is_production(function: object) -> bool:
    """Report whether a function is under test. If it is a hook or fixture, a repeated scenario is what tests it."""
    return _role(function) in (roles.API, roles.PRODUCTION)


def is_idle(function: object) -> bool:
    """Report whether a function can do nothing but log."""
    if not isinstance(function, FunctionType) or function.__closure__:
        return False
    names = function.__code__.co_names
    return not names or (is_glue(function) and not any(name.startswith("__bddup") for name in names))
