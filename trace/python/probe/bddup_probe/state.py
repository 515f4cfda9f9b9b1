"""Notices a scenario that leaves something behind: in the project's modules, in a file, or in another program.

It cannot tell who reads that, so any such trace makes an edit of code rerun all scenarios.
"""

from __future__ import annotations

import os
import sys
from _thread import _count as count_threads
from functools import lru_cache
from gc import get_referents
from operator import is_
from types import BuiltinMethodType, FunctionType, MethodDescriptorType, ModuleType, WrapperDescriptorType
from typing import Any

MAX_OBJECTS = 100_000

# The types written in C that hold nothing but other objects, and those that hold nothing which a scenario changes.
_CONTAINERS = frozenset(
    "object dict list set frozenset tuple deque defaultdict OrderedDict mappingproxy SimpleNamespace cell property "
    "staticmethod classmethod method partial _lru_cache_wrapper ReferenceType weakref Generic".split()
)
_VALUES = frozenset(
    "NoneType bool int float complex str bytes range slice ellipsis NotImplementedType code Decimal date datetime time "
    "timedelta timezone tzinfo Pattern lock RLock UnionType GenericAlias TypeVar _abc_data _tuplegetter itemgetter "
    "attrgetter getset_descriptor member_descriptor method_descriptor wrapper_descriptor".split()
)
# The packages whose objects change without effect on a scenario.
_INERT = frozenset(
    "behave pytest _pytest pytest_bdd parse parse_type bddup_probe logging typing pathlib __future__ "
    "_frozen_importlib _frozen_importlib_external".split()
)
# These keep data out of sight, or connect without a word to Python's audit hooks.
_STORES = "sqlite3 django sqlalchemy psycopg psycopg2 MySQLdb oracledb pyodbc duckdb grpc pycurl uvloop".split()
_AUDITED = frozenset("open socket.connect socket.sendto subprocess.Popen os.system os.posix_spawn os.fork".split())


def _package(thing: Any) -> str:
    return str(thing.__module__).partition(".")[0]


@lru_cache(maxsize=None)
def _native_bases(kind: type) -> frozenset[str]:
    def is_native(base: type) -> bool:
        slots = (v for v in vars(base).values() if type(v) in (WrapperDescriptorType, MethodDescriptorType))
        is_made_in_c = getattr(vars(base).get("__new__"), "__self__", None) is base
        return is_made_in_c or any(slot.__objclass__ is base for slot in slots)

    return frozenset(base.__name__ for base in kind.__mro__ if is_native(base))


class Snapshot:
    """All objects that some globals lead to, with what each refers to."""

    def __init__(self, roots: list[dict[str, Any]]) -> None:
        self.is_whole = True
        self._holders: list[object] = []
        self._own = {id(root) for root in roots}
        pending: list[object] = list(roots)
        seen: dict[int, object] = {id(vars(sys.modules["builtins"])): None}
        while pending and self.is_whole:
            thing = pending.pop()
            if id(thing) not in seen:
                seen[id(thing)] = thing
                pending += self._open(thing)
                self.is_whole = self.is_whole and len(seen) < MAX_OBJECTS
        self._referents = get_referents(*self._holders)
        self._dicts = [holder for holder in self._holders if type(holder) is dict and holder]
        self._keys = list(map(list, self._dicts))

    def _open(self, thing: Any) -> list[object]:
        kind: Any = type(thing)
        if kind is FunctionType:
            cells = thing.__closure__ or ()
            return [] if _is_runners(thing) else [*cells, thing.__defaults__, thing.__kwdefaults__, vars(thing)]
        if kind is BuiltinMethodType:
            return [thing.__self__]
        if issubclass(kind, ModuleType) or (self._is_foreign(thing) if issubclass(kind, type) else _is_inert(kind)):
            return []
        self.is_whole = issubclass(kind, (type, BaseException)) or _native_bases(kind) <= _CONTAINERS | _VALUES
        if kind.__dictoffset__ and not issubclass(kind, type):
            object.__getattribute__(thing, "__dict__")  # Python may make it only when somebody asks.
        self._holders.append(thing)
        return get_referents(thing)

    def _is_foreign(self, kind: type) -> bool:
        """Report whether a class is Python's or a library's. behave's steps pass for the module builtins."""
        module = sys.modules.get(kind.__module__)
        if kind.__module__ == "builtins":
            return not kind.__flags__ & 1 << 9 or getattr(module, kind.__name__, None) is kind  # made by no statement
        return module is not None and id(vars(module)) not in self._own

    def holds(self) -> bool:
        now = get_referents(*self._holders)
        is_same = len(now) == len(self._referents) and all(map(is_, now, self._referents))
        return is_same and list(map(list, self._dicts)) == self._keys


def _is_runners(function: FunctionType) -> bool:
    return str(function.__globals__.get("__name__")).partition(".")[0] in _INERT


@lru_cache(maxsize=None)
def _is_inert(kind: type) -> bool:
    return _package(kind) in _INERT or (kind.__name__ in _VALUES and kind.__name__ in _native_bases(kind))


class Watch:
    def __init__(self) -> None:
        self.is_shared = False
        self._globals: list[dict[str, Any]] = []
        self._snapshot: Snapshot | None = None
        self._surroundings: object = None
        # The files that earlier scenarios have written, and those that this one has.
        self._left: set[object] = set()
        self._written: set[object] = set()

    def loaded(self) -> None:
        """End a module of the project. Of the scenarios that import one, only the first would run it."""
        self.is_shared = self.is_shared or self._snapshot is not None
        if not self.is_shared:
            self._globals.append(sys._getframe(1).f_globals)

    def begin(self) -> None:
        if self._snapshot or self.is_shared:
            return
        self.is_shared = True  # It stays so if a line below fails.
        if not _has_store():
            self._snapshot, self._surroundings = Snapshot(self._globals), _surroundings()
            if self._snapshot.is_whole:
                sys.addaudithook(_auditor(self))
                self.is_shared = False

    def end(self) -> None:
        if self._snapshot and not self.is_shared:
            self.is_shared = True
            is_same = self._snapshot.holds() and self._surroundings == _surroundings()
            self.is_shared = not is_same or _has_store()
            self._left |= self._written
            self._written.clear()

    def opens(self, path: object, flags: int) -> None:
        name = os.path.abspath(path) if type(path) is str else None
        if not flags & os.O_WRONLY and name in self._left and name not in self._written:
            self.is_shared = True
        elif name and flags & (os.O_WRONLY | os.O_RDWR):
            (self._written if flags & (os.O_TRUNC | os.O_EXCL) else self._left).add(name)


def _auditor(watch: Watch) -> Any:
    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _AUDITED:
            return
        if event != "open":
            watch.is_shared = True
        elif not watch.is_shared:
            try:
                watch.opens(arguments[0], arguments[2])
            except Exception:  # Glue may have replaced the file system.
                watch.is_shared = True

    return audit


def _has_store() -> bool:
    return any(name in sys.modules for name in _STORES)


def _surroundings() -> object:
    variables = getattr(os.environ, "_data", os.environ)  # They are slow to decode.
    return dict(variables), os.getcwd(), count_threads()


watch = Watch()
