"""Tells the project's files from libraries, and glue from production code."""

from __future__ import annotations

import os
import re
import sys
from functools import lru_cache
from os import listdir
from os.path import isfile, realpath

from . import settings

API, PRODUCTION, GLUE = "api", "production", "glue"

_LIBRARY = re.compile(r"(^|/)(site-packages|dist-packages|node_modules|__pypackages__|\.[^/]+)/")
_TEST_PATH = re.compile(
    r"(^|/)(tests?|specs?|e2e|bdd|steps|step_def\w*|(acceptance|functional|integration)_tests?)/"
    r"|(^|/)(conftest|tests|test_\w*|\w*_test|\w*_steps)\.py$"
)
_TEST_IMPORT = re.compile(rb"^(from|import) +(behave|pytest|pytest_bdd)\s", re.MULTILINE)
_SOURCE_FOLDERS = ("", "src/", "lib/")
_HERE = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
_ROOT = os.path.join(settings.ROOT, "")
# An interpreter or environment may lie within the project.
_PREFIXES = tuple({os.path.join(realpath(p), "lib", "") for p in (sys.prefix, sys.base_prefix)} - {_ROOT + "lib/"})


def is_installed(path: str) -> bool:
    return "-packages" + os.sep in path or path.startswith(_PREFIXES)


@lru_cache(maxsize=None)
def own_name(path: str) -> str | None:
    """Name a file from the project's folder, or give None if it is a library's."""
    if not path.endswith(".py") or path.startswith(_HERE):
        return None
    if not path.startswith(_ROOT):
        if is_installed(path):
            return None
        path = realpath(path)
    name = os.path.normpath(path)[len(_ROOT) :].replace(os.sep, "/")
    is_own = os.path.normpath(path).startswith(_ROOT) and not path.startswith(_PREFIXES) and not _LIBRARY.search(name)
    return name if is_own else None


@lru_cache(maxsize=None)
def package_folder(package: str) -> str | None:
    return next((folder for folder in _SOURCE_FOLDERS if isfile(f"{_ROOT}{folder}{package}/__init__.py")), None)


def name_of(path: str, module: str) -> str | None:
    """As own_name, but also knows a copy of the project's package that is installed elsewhere."""
    name = own_name(path)
    folder = None if name else package_folder(module.partition(".")[0])
    if folder is None:
        return name
    name = folder + module.replace(".", "/") + ("/__init__.py" if path.endswith("__init__.py") else ".py")
    return name if isfile(_ROOT + name) else None


def module_of(name: str) -> str:
    return re.sub(r"^(src|lib)/|(/__init__)?\.py$", "", name).replace("/", ".")


@lru_cache(maxsize=None)
def _among_features(folder: str) -> bool:
    if not folder:
        return False
    return any(f.endswith(".feature") for f in listdir(_ROOT + folder)) or _among_features(folder.rpartition("/")[0])


def role_of(name: str, source: bytes) -> str:
    def matches(pattern: str) -> bool:
        return bool(pattern and (re.fullmatch(pattern, name) or re.fullmatch(pattern, module_of(name))))

    if matches(settings.API):
        return API
    is_test = _TEST_PATH.search(name) or _TEST_IMPORT.search(source) or _among_features(name.rpartition("/")[0])
    if is_test or matches(settings.GLUE):
        return GLUE
    return PRODUCTION if settings.API else API
