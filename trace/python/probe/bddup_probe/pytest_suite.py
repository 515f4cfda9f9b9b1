"""Follows the scenarios of a run of pytest."""

from __future__ import annotations

import json
import sys
from typing import Any, Callable, Generator

import pytest

from . import functions, plan, pytest_facts, pytest_items, reads, settings, stream
from .recorder import recorder
from .scenario import Execution, Place, Step, announce, guarded, place_of

Wrapper = Generator[None, Any, None]

# A scenario has the last of these that any part of it had.
_STATUSES = ["passed", "skipped", "failed", "undefined"]


class Suite:
    """A plug-in. It begins and ends with pytest's item, since fixtures run outside the hooks of pytest-bdd."""

    def __init__(self) -> None:
        self.entries: dict[Any, pytest_items.Entry] = {}
        self.execution: Execution | None = None
        self.item: Any = None
        self.status = ""
        self.definition: Any = None
        self.fixtures: dict[str, Any] = {}
        self.watcher = reads.Watcher(pytest_facts.describe, pytest_facts.only_reports)
        if not settings.MUTANTS:
            self._watch()

    def _watch(self) -> None:
        model, module = sys.modules["pytest_bdd.parser"], sys.modules["pytest_bdd.scenario"]
        names = ("Feature", "Rule", "Background", "ScenarioTemplate", "Scenario", "Step")
        self.watcher.watch(pytest.Function, pytest.TestReport, *(vars(model)[n] for n in names if n in vars(model)))
        for request in (pytest.FixtureRequest, *pytest.FixtureRequest.__subclasses__()):
            self.watcher.watch_properties(request, "function cls instance module path fspath keywords".split())
            self._watch_finalizers(request)
        self._watch_finalizers(pytest.Function)
        plain = module._execute_step_function
        setattr(module, "_execute_step_function", lambda *args: self._run_step(plain, *args))

    def _watch_finalizers(self, owner: Any) -> None:
        plain = owner.addfinalizer

        def addfinalizer(request: object, finalizer: Callable[[], object]) -> None:
            if self.execution and recorder.stretch and not reads.is_runners(sys._getframe(1)):
                self.execution.looked_at |= not functions.is_glue(finalizer)
            plain(request, finalizer)

        owner.addfinalizer = addfinalizer

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        if settings.ONLY_SCENARIOS:
            items[:] = filter(pytest_items.is_scenario, items)

    def pytest_collection_finish(self, session: Any) -> None:
        try:
            self.entries = pytest_items.entries(session.items)
        except Exception as error:
            stream.problem(f"bddup cannot list the scenarios of this pytest-bdd ({error!r}); use --mode static")
            return
        if settings.NODE_IDS:
            with open(settings.NODE_IDS, "w", encoding="utf-8") as file:
                json.dump([{**entry.listing, "node": _node(item)} for item, entry in self.entries.items()], file)
        # Each of xdist's workers collects all, and does not know which it will get.
        is_worker = hasattr(session.config, "workerinput")
        if self.entries or not session.testsfailed:
            announce([] if is_worker and self.entries else [entry.listing for entry in self.entries.values()])

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: Any) -> bool | None:
        if not settings.PLAN:
            return None
        known: dict[Place, Any] = {place_of(entry.listing): item for item, entry in self.entries.items()}
        for batch in plan.batches(known) if plan.chosen(known) else ():
            # pytest tears down what the next item does not need. A worker keeps the session's fixtures.
            for item, following in zip(batch, [*batch[1:], session if settings.JOBS else None]):
                protocol, parent = item.ihook.pytest_runtest_protocol, item.parent
                protocol(item=item, nextitem=parent if following is item else following)
        return True

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: Any) -> Wrapper:
        entry = self.entries.get(item)
        if not entry:
            yield
            return
        self.execution = execution = Execution(entry.listing)
        self.item, self.status, self.fixtures = item, "", {}
        outcome = yield
        self.execution = None
        if not outcome.excinfo:  # Otherwise the run was interrupted.
            execution.end(self.status or "skipped")

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Wrapper:
        if self.execution and recorder.stretch and call.when != "teardown":
            with guarded():
                self._note_item(self.execution)
        outcome = yield
        if self.execution and not outcome.excinfo:
            report = outcome.get_result()
            status = report.outcome if report.outcome in _STATUSES else "failed"
            if call.excinfo and call.excinfo.typename == "StepDefinitionNotFoundError":
                status = "undefined"
            elif hasattr(report, "wasxfail"):
                status = "skipped"
            self.status = max(self.status or status, status, key=_STATUSES.index)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Wrapper:
        """Keep a shared fixture out of the scenario that happens to need it first."""
        stretch = recorder.switch_to(None) if fixturedef.scope != "function" else None
        yield
        if stretch:
            recorder.switch_to(stretch)

    def pytest_bdd_before_step_call(self, step: Any, step_func_args: dict[str, Any]) -> None:
        definition = self.definition
        if self.execution and definition:
            with guarded():
                function = f"{functions.identify(definition.step_func)} giving {definition.target_fixture}"
                self.execution.calls(function, pytest_facts.arguments(definition, step.name, step_func_args))
                self.execution.looked_at |= pytest_facts.has_unseen_teardown(definition.step_func)

    def _run_step(self, run: Callable[..., Any], request: Any, scenario: Any, step: Any, definition: Any) -> Any:
        execution = self.execution
        if not execution or self.definition:
            return run(request, scenario, step, definition)
        with guarded():
            execution.start_step(_step(scenario, step))
        self.definition = definition
        try:
            return run(request, scenario, step, definition)
        finally:
            self.definition = None
            with guarded():
                self._note_fixtures(execution)
            with guarded():
                execution.end_step()

    def _note_item(self, execution: Execution) -> None:
        """Run after the set-up and again after the call, since glue may add marks and fixtures at any time."""
        entry = self.entries[self.item]
        for fact in pytest_facts.of_item(entry):
            recorder.note(fact)
        self.watcher.recall(entry.item, entry.template)
        self._note_fixtures(execution)

    def _note_fixtures(self, execution: Execution) -> None:
        for name, used in self.item._request._fixture_defs.items():
            if self.fixtures.get(name) is not used and not name.startswith(("pytestbdd_", pytest_items.EXAMPLE)):
                self.fixtures[name] = used
                recorder.note(pytest_facts.of_fixture(self.item, name, used))
                execution.looked_at |= used.scope == "function" and pytest_facts.has_unseen_teardown(used.func)


def _step(scenario: Any, step: Any) -> Step:
    text, _, below = step.name.partition("\n")  # Version 7 takes the lines below a step for a part of it.
    table = getattr(step, "datatable", None)
    doc = below or getattr(step, "docstring", None)
    rows = [list(row) for row in table.raw()] if table else []
    return Step(step.line_number < scenario.line_number, step.line_number, step.keyword, text, doc, rows)


def _node(item: Any) -> str:
    """Spell an item as an argument of pytest in this folder."""
    return f"{item.path}::{item.nodeid.partition('::')[2]}"
