"""Spells what the project's own objects hold, without running any code of the project."""

from __future__ import annotations

import sys
from itertools import islice
from types import GetSetDescriptorType, MemberDescriptorType, SimpleNamespace
from typing import Any, Iterator

from . import roles
from .values import MAX_DEPTH, MAX_ITEMS, sketch

_HEAP_TYPE = 1 << 9
_MAX_OBJECTS = 20

# By the id of a class: that class, which keeps the id taken, and the descriptors of its objects' fields.
_descriptors: dict[int, tuple[type, list[Any]]] = {}


def _is_own(kind: type) -> bool:
    module = kind.__module__
    if module == "builtins":  # behave's step files are no modules
        return bool(kind.__flags__ & _HEAP_TYPE)
    path = getattr(sys.modules.get(module), "__file__", None)
    return kind is SimpleNamespace or bool(path and roles.name_of(path, module))


def _find_descriptors(kind: type) -> list[Any]:
    return [
        member
        for base in (kind.__mro__ if _is_own(kind) else ())
        for name, member in vars(base).items()
        if type(member) is MemberDescriptorType or (name == "__dict__" and type(member) is GetSetDescriptorType)
    ]


def _fields(value: object) -> Iterator[object]:
    kind = type(value)
    if id(kind) not in _descriptors:
        _descriptors[id(kind)] = kind, _find_descriptors(kind)
    for member in _descriptors[id(kind)][1]:
        try:
            yield member.__get__(value)
        except AttributeError:  # The slot is empty.
            continue


def _collect(value: Any, depth: int, found: list[str]) -> None:
    if type(value) is dict:
        parts = list(islice(value.values(), MAX_ITEMS))
    elif type(value) is list or type(value) is tuple:
        parts = list(value[:MAX_ITEMS])
    else:
        parts = list(_fields(value))
        found.extend(sketch(part, 2) for part in parts)
    for part in parts:
        if depth and len(found) < _MAX_OBJECTS:
            _collect(part, depth - 1, found)


def held_by(values: tuple[object, ...]) -> list[str]:
    """Spell the fields of the objects among some values, which a sketch gives only by their classes."""
    found: list[str] = []
    _collect(values, MAX_DEPTH + 1, found)
    return found
