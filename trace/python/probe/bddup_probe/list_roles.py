"""Prints the role of each file that standard input names, for bddup doctor."""

import json
import os
import sys

from . import loader, roles, settings


def main() -> None:
    units = []
    for name in json.load(sys.stdin):
        folder, _, file = name.rpartition("/")
        role = roles.role_of(name, loader.read(os.path.join(settings.ROOT, name)))
        units.append({"package": folder or ".", "name": file, "role": role})
    json.dump(units, sys.stdout)
