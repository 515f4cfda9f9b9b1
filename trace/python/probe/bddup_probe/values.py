"""Puts values into text, without running any code of the project."""

from __future__ import annotations

from enum import Enum
from hashlib import sha256
from itertools import islice
from typing import Any

MAX_TEXT, MAX_ITEMS, MAX_DEPTH = 2000, 20, 3

_SCALARS = frozenset([type(None), bool, float, complex])
_PRINTABLE = frozenset(["datetime", "decimal", "fractions", "pathlib", "pathlib._local", "uuid"])
_COLLECTIONS: tuple[Any, ...] = (list, tuple, set, frozenset)


class UnknownError(Exception):
    """A value is no plain data."""


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode("utf-8", "replace")).hexdigest()[:24]


def _scalar(value: Any, kind: type) -> str | None:
    if kind in _SCALARS or kind.__module__ in _PRINTABLE:
        return repr(value)
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{value._name_ or value._value_}"
    if issubclass(kind, int):
        return int.__repr__(value) if int.bit_length(value) < 4096 else hex(value)
    return None


def sketch(value: Any, depth: int = MAX_DEPTH) -> str:
    """Spell the start of a value. An object counts by its class."""
    kind = type(value)
    if issubclass(kind, str):
        return str.__repr__(str.__getitem__(value, slice(MAX_TEXT)))
    if kind is bytes:
        return repr(value[:MAX_TEXT])
    if depth and issubclass(kind, dict):
        pairs = list(islice(dict.items(value), MAX_ITEMS))
        return "{" + ", ".join(sorted(f"{sketch(k, 0)}: {sketch(v, depth - 1)}" for k, v in pairs)) + "}"
    if depth and issubclass(kind, _COLLECTIONS):
        base = next(base for base in _COLLECTIONS if issubclass(kind, base))
        items = [sketch(item, depth - 1) for item in list(islice(base.__iter__(value), MAX_ITEMS))]
        return "[" + ", ".join(items if base in (list, tuple) else sorted(items)) + "]"
    return _scalar(value, kind) or kind.__name__


def _whole(value: Any) -> str:
    kind = type(value)
    if issubclass(kind, str) and (kind is str or kind.__module__.startswith("behave.")):
        return str.__repr__(value)
    if kind is bytes:
        return repr(value)
    if kind is dict:
        return repr([(_whole(k), _whole(v)) for k, v in value.items()])
    if kind in _COLLECTIONS:
        items = [_whole(item) for item in value]
        return kind.__name__ + repr(items if kind in (list, tuple) else sorted(items))
    text = _scalar(value, kind)
    if text is None:
        raise UnknownError
    return f"{kind.__module__}.{kind.__name__} {text}"


def exact(value: object) -> str | None:
    """Spell all of a value with its type, or give None unless it is plain data."""
    try:
        return _whole(value)
    except (UnknownError, RecursionError):
        return None
