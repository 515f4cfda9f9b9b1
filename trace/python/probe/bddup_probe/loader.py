"""Gives Python the project's code with probes. That code is kept in bddup's cache, and never beside the source."""

from __future__ import annotations

import _imp
import marshal
import sys
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from io import FileIO
from os import replace
from types import CodeType, ModuleType
from typing import Any, Callable, Sequence

from . import roles, settings, stream

# The role of each file that was loaded with probes, and the names of those that ran without.
_probed: dict[str, str] = {}
_blind: list[str] = []
_modules_seen = 0
# By the names of those files.
outlines: dict[str, dict[str, Any]] = {}


def read(path: str) -> bytes:
    with FileIO(path) as file:
        return file.readall()


def code_for(path: str, name: str, role: str = "") -> CodeType:
    """Compile one of the project's files."""
    source = read(path)
    role = role or roles.role_of(name, source)
    key = repr((settings.PROBE, sys.version, sys.flags.optimize, settings.MUTANTS, name, role)).encode()
    entry = f"{settings.CODE_CACHE}/{sha256(key + source).hexdigest()[:32]}"
    code: CodeType
    try:
        code, outline = marshal.loads(read(entry))
    except (OSError, ValueError, EOFError):
        try:
            from .rewrite import outlined, rewritten

            code, outline = rewritten(source, path, name, role), outlined(source, name, role)
        except Exception:
            return compile(source, path, "exec", dont_inherit=True)  # A syntax error shows as it always does.
        with suppress(OSError):
            with FileIO(f"{entry}.{stream.ID}", "w") as draft:
                draft.write(marshal.dumps((code, outline)))
            replace(f"{entry}.{stream.ID}", entry)
    _imp._fix_co_filename(code, path)  # type: ignore[attr-defined]
    _probed[path], outlines[name] = role, outline
    return code


def script_code(source: bytes, path: str) -> CodeType:
    """Compile glue that is not imported."""
    name = roles.own_name(path) or path
    code = code_for(path, name, roles.GLUE) if source == read(path) else compile(source, path, "exec", 0, True)
    if path not in _probed:
        _note_blind(name)
    return code


def _note_blind(name: str) -> None:
    if name not in _blind:
        _blind.append(name)
        stream.send(
            "warning",
            text=f"{name} ran without probes, so no scenario gates from then on; "
            "turn off what else rewrites it on import, or use --mode static",
        )


def blind() -> list[str]:
    """List the project's files that have run without probes."""
    global _modules_seen
    if len(sys.modules) != _modules_seen:
        _modules_seen = len(sys.modules)
        for key, module in list(sys.modules.items()):
            path = vars(module).get("__file__") if type(module) is ModuleType else None
            if type(path) is str and path not in _probed and key not in ("__main__", "__mp_main__"):
                name = roles.own_name(path)
                if name:
                    _note_blind(name)
    return _blind


def probed() -> set[str]:
    return set(_probed)


def role_of(path: str) -> str | None:
    return _probed.get(path)


def install() -> None:
    """Cover import statements, runpy, and modules that are loaded by their path."""
    plain = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        name = None
        with suppress(Exception):  # Glue may have replaced the file system.
            name = roles.name_of(self.path, self.name)
        if name and type(self).source_to_code is SourceFileLoader.source_to_code:
            with suppress(OSError):
                return code_for(self.path, name)
        return plain(self, fullname)

    setattr(SourceFileLoader, "get_code", get_code)


def _own_package(name: str) -> ModuleSpec | None:
    """Find a package in the project, if an editable install leads to another checkout. bddup often runs a copy."""
    folder = roles.package_folder(name)
    spec = None if folder is None else PathFinder.find_spec(name)
    if folder is None or (spec and spec.origin and (roles.own_name(spec.origin) or roles.is_installed(spec.origin))):
        return None
    return PathFinder.find_spec(name, [f"{settings.ROOT}/{folder}".rstrip("/")])


class Finder:
    """Calls a function with each of some modules, once that has been imported."""

    def __init__(self, patches: dict[str, Callable[[Any], None]]) -> None:
        self.patches = patches

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self.patches:
            return _own_package(name) if path is None else None
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.loader:
            run = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                run(module)
                self.patches[name](module)

            setattr(spec.loader, "exec_module", exec_module)
        return spec
