"""Lists behave's scenarios, and has it run chosen ones in a chosen order."""

from __future__ import annotations

import copy
import os
import re
import sys
from functools import partial
from itertools import groupby
from typing import Any, Dict, Iterator, NamedTuple

from . import plan, settings, stream
from .scenario import Listing, Place, listing


class Entry(NamedTuple):
    listing: Listing
    feature: Any
    rule: Any
    # The scenario, or the outline of a row.
    item: Any


Entries = Dict[Place, Entry]


def _is_outline(item: Any) -> bool:
    return hasattr(item, "examples")


def _items_field(feature: Any) -> str:
    return "run_items" if hasattr(feature, "run_items") else "scenarios"


def _items(feature: Any) -> Iterator[tuple[Any, Any]]:
    """Yield each scenario and outline with its rule."""
    for item in getattr(feature, _items_field(feature)):
        if hasattr(item, "run_items"):
            yield from ((inner, item) for inner in item.run_items)
        else:
            yield item, None


def _rows(outline: Any) -> Any:
    """Build an outline's scenarios without keeping them, since a hook may yet change its tables."""
    if outline._scenarios:
        return outline._scenarios
    tables = [(vars(examples.table), dict(vars(examples.table))) for examples in outline.examples if examples.table]
    rows = sys.modules["behave.model"].ScenarioOutlineBuilder(outline.annotation_schema).build_scenarios(outline)
    for table, before in tables:
        table.update(before)
    return rows


def _title(item: Any, scenario: Any) -> str:
    row = dict(scenario._row.items()) if scenario is not item else {}
    return re.sub(r"<([^<>]*)>", lambda m: row.get(m[1], m[0]), item.name)


def _path(statement: Any) -> str:
    return os.path.normpath(os.path.join(stream.DIR, statement.filename))


def entries(runner: Any, features: list[Any]) -> Entries:
    found = {}
    folder = os.path.join(stream.DIR, getattr(runner, "base_dir", None) or "")
    suite = os.path.relpath(folder, settings.ROOT).replace(os.sep, "/")
    for feature in features:
        for item, rule in _items(feature):
            for scenario in _rows(item) if _is_outline(item) else [item]:
                if scenario.should_run(runner.config) and not runner.config.dry_run:
                    place = suite, _path(feature), scenario.line
                    listed = listing(place, _title(item, scenario), scenario.effective_tags, feature.language or "en")
                    found[place] = Entry(listed, feature, rule, item)
    return found


def entry_of(known: Entries, scenario: Any) -> Entry | None:
    """Find the entry of a scenario that is about to run."""
    suite = next(iter(known), ("",))[0]
    return known.get((suite, _path(scenario), scenario.line))


def features(known: Entries) -> Iterator[Any]:
    """Yield the features to run, each with just its chosen scenarios."""
    for batch in plan.batches(known):
        for _, neighbours in groupby(batch, lambda entry: id(entry.feature)):
            chosen = list(neighbours)
            feature, items = chosen[0].feature, []
            for _, siblings in groupby(chosen, lambda entry: id(entry.rule)):
                items += _within_rule(list(siblings))
            setattr(feature, _items_field(feature), items)
            yield feature


def _within_rule(siblings: list[Entry]) -> list[Any]:
    items = [_runnable(entry) for entry in siblings]
    if siblings[0].rule is None:
        return items
    rule = copy.copy(siblings[0].rule)
    rule.run_items = items
    return [rule]


def _runnable(entry: Entry) -> Any:
    if not _is_outline(entry.item):
        return entry.item
    one_row = copy.copy(entry.item)
    one_row.run = partial(_run_row, entry)
    return one_row


def _run_row(entry: Entry, runner: Any) -> bool:
    failed = False
    for scenario in entry.item.scenarios:
        if scenario.line == entry.listing["line"]:
            runner.context._set_root_attribute("active_outline", scenario._row)
            failed = scenario.run(runner) or failed
    runner.context._set_root_attribute("active_outline", None)
    return failed
