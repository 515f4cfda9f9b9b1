"""Follows a run of behave."""

from __future__ import annotations

import os
import sys
from types import FrameType, SimpleNamespace
from typing import Any, Callable

from . import behave_plan, functions, loader, plan, reads, settings, stream
from .recorder import UNIQUE, recorder
from .scenario import Execution, Step, announce, guarded
from .values import exact

# These share their state among the scenarios of a feature or rule.
_SHARED_HOOKS = ("before_feature", "after_feature", "before_rule", "after_rule")
_SCENARIO_HOOKS = ("before_scenario", "after_scenario")
_TAG_HOOKS = ("before_tag", "after_tag")


def attach(runner_module: Any) -> None:
    """Wrap behave's model. Suites start behave in many ways, but all of them come to run_model."""
    plain = runner_module.ModelRunner.run_model
    started: list[Any] = []

    def compile_glue(source: bytes, filename: str, *_: object, **__: object) -> Any:
        return loader.script_code(source, os.path.abspath(filename))

    def run_model(runner: Any, features: Any = None) -> Any:
        if started:  # Glue runs behave.
            return plain(runner, features)
        started.append(runner)
        version = sys.modules["behave"].__version__
        try:
            if not [1, 2, 6] <= [int(part) for part in version.split(".")[:3]] < [2]:
                raise ValueError("it needs 1.2.6 or a later 1.x")
            suite = Suite(runner, runner.features if features is None else features)
        except Exception as error:
            stream.problem(f"bddup cannot follow behave {version}: {error}; install 1.3, or use --mode static")
            return True
        if not settings.PLAN:
            return plain(runner, features)
        runner.config.reporters, runner.config.stop = [], False
        return bool(plan.chosen(suite.entries)) and plain(runner, behave_plan.features(suite.entries))

    runner_module.ModelRunner.run_model = run_model
    setattr(sys.modules["behave.runner_util"], "compile", compile_glue)


def _match_unwatched(registry: Any) -> None:
    """Give behave's search a plain copy of a step, whose text it reads once for each definition."""
    plain = registry.find_match
    registry.find_match = lambda self, step: plain(self, SimpleNamespace(step_type=step.step_type, name=step.name))


def _rows(step: Any) -> list[list[str]]:
    return [list(step.table.headings), *(list(row.cells) for row in step.table.rows)] if step.table else []


def _content(step: Any) -> object:
    return step.step_type, step.name, step.text, getattr(step.text, "content_type", None), _rows(step)


def _describe(owner: Any, name: str, value: Any) -> object:
    if name in ("steps", "all_steps", "background_steps") and hasattr(owner, "all_steps"):
        return [_content(step) for step in owner.all_steps]
    if name == "table" and hasattr(owner, "step_type"):
        return _rows(owner)
    return value.name if name == "status" else value


def _only_reports(callers: list[FrameType]) -> bool:
    kinds = {kind.__name__ for kind in type(callers[-1].f_locals.get("self")).__mro__}
    return bool(kinds & {"Formatter", "Reporter"}) or callers[-1].f_code.co_name == "<module>"


def _status(scenario: Any, failed: bool) -> str:
    steps = {step.status.name for step in scenario.all_steps}
    if "undefined" in steps:
        return "undefined"
    if any(status.startswith("pending") for status in steps):
        return "pending"
    if failed:
        return "failed"
    return "passed" if scenario.status.name == "passed" and steps <= {"passed"} else "skipped"


class Suite:
    def __init__(self, runner: Any, features: list[Any]) -> None:
        from behave import matchers, model, step_registry

        self.runner = runner
        self.entries = behave_plan.entries(runner, features)
        self.execution: Execution | None = None
        self.in_step = False
        self.watcher = reads.Watcher(_describe, _only_reports)
        announce([entry.listing for entry in self.entries.values()])
        self._wrap(model.Scenario, self._run_scenario)
        if settings.MUTANTS:
            return
        for definitions in (runner.step_registry or step_registry.registry).steps.values():
            for definition in definitions:
                functions.identify(definition.func)
        self._wrap(model.Step, self._run_step)
        self._wrap(matchers.Match, self._run_match)
        self.watcher.watch(model.BasicStatement)
        _match_unwatched(step_registry.StepRegistry)
        self._watch_context(sys.modules["behave.runner"].Context)

    @staticmethod
    def _wrap(owner: Any, around: Callable[..., Any]) -> None:
        plain = owner.run
        owner.run = lambda *args, **kwargs: around(plain, *args, **kwargs)

    def _watch_context(self, context: Any) -> None:
        plain = context.__getattr__

        def __getattr__(owner: object, name: str) -> Any:
            value = plain(owner, name)
            if name in ("tags", "active_outline"):
                self.watcher.read(owner, name, value, sys._getframe(1))
            return value

        context.__getattr__ = __getattr__

    def _run_scenario(self, run: Callable[..., Any], scenario: Any, runner: Any) -> Any:
        entry = None if self.execution or runner is not self.runner else behave_plan.entry_of(self.entries, scenario)
        if not entry:
            return run(scenario, runner)
        self.execution = execution = Execution(entry.listing)
        try:
            with guarded():
                self._note_hooks(scenario, entry)
            failed = run(scenario, runner)
        finally:
            self.execution = None
        status = "failed"
        with guarded():
            status = _status(scenario, failed)
        execution.end(status)
        return failed

    def _note_hooks(self, scenario: Any, entry: behave_plan.Entry) -> None:
        hooks = self.runner.hooks
        active = {name for name in _SHARED_HOOKS + _TAG_HOOKS if name in hooks and not functions.is_idle(hooks[name])}
        shared_tags = entry.feature.tags or (entry.rule and entry.rule.tags)
        if active.intersection(_SHARED_HOOKS) or (active and shared_tags):
            recorder.note(f"hooks of {entry.feature.filename}:{entry.rule and entry.rule.line}")
        if active.intersection(_TAG_HOOKS):
            recorder.note(f"hooks of {exact(scenario.tags)}")
        if any(map(functions.is_production, [self.runner.run_hook, *(hooks.get(name) for name in _SCENARIO_HOOKS)])):
            recorder.note(UNIQUE)
        # A hook may have changed the scenario, or made it.
        added = {"@" + tag for tag in scenario.effective_tags}.symmetric_difference(entry.listing["tags"])
        recorder.note(repr((sorted(added), scenario.continue_after_failed_step, "run" in vars(scenario))))
        self.watcher.recall(scenario, entry.item, *scenario.steps)

    def _is_looked_at(self) -> bool:
        """Report whether a library's code runs after the steps."""
        runner = self.runner
        after = [runner.hooks[name] for name in ("after_scenario", "after_tag") if name in runner.hooks]
        is_patched = runner.run_hook.__module__ != "behave.runner"
        return is_patched or bool(runner.context._stack[0].get("@cleanups")) or not all(map(functions.is_glue, after))

    def _run_step(self, run: Callable[..., Any], step: Any, *args: Any, **kwargs: Any) -> Any:
        execution = self.execution
        if not execution or self.in_step or kwargs.get("quiet"):  # execute_steps
            return run(step, *args, **kwargs)
        with guarded():
            background = any(step is other for other in self.runner.context.scenario.background_steps)
            execution.start_step(Step(background, step.line, step.keyword, step.name, step.text, _rows(step)))
            recorder.note(f"media type {getattr(step.text, 'content_type', None)}")
        self.in_step = True
        try:
            return run(step, *args, **kwargs)
        finally:
            self.in_step = False
            with guarded():
                execution.looked_at = self._is_looked_at()
            with guarded():
                execution.end_step()

    def _run_match(self, run: Callable[..., Any], match: Any, context: Any) -> Any:
        if self.execution:
            with guarded():
                arguments = [(argument.name, argument.original, argument.value) for argument in match.arguments]
                self.execution.calls(functions.identify(match.func), arguments)
        return run(match, context)
