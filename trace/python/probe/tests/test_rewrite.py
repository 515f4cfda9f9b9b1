"""Rewritten code must do what it did, and report what it does."""

from __future__ import annotations

import builtins
import json
from textwrap import dedent
from typing import Any, Iterator

import pytest

from bddup_probe import roles, settings, start
from bddup_probe.recorder import Stretch, recorder
from bddup_probe.rewrite import rewritten
from bddup_probe.switches import EndlessError, switches
from bddup_probe.values import exact, sketch


@pytest.fixture(autouse=True)
def stretch(monkeypatch: pytest.MonkeyPatch) -> Iterator[Stretch]:
    for name, value in start.BUILTINS.items():
        monkeypatch.setattr(builtins, name, value, raising=False)
    recorder.switch_to(stretch := Stretch())
    yield stretch
    recorder.switch_to(None)


def load(source: str, role: str = roles.API) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": __name__}
    exec(rewritten(dedent(source).encode(), "shop.py", "shop.py", role), names)
    return names


AWKWARD = '''
    import asyncio, dataclasses, enum

    class Vector:
        def __lt__(self, other): return []
        def __eq__(self, other): raise TypeError
        def __add__(self, other): return "sum"

    class Colour(enum.Enum):
        RED = 1

    @dataclasses.dataclass
    class Base:
        size: int = 2
        def __hidden(self): return self.size
        def shown(self): return self.__hidden()

    class Derived(Base):
        def shown(self):
            """Its text."""
            return super().shown() + 1

    def variables(a):
        if a > 1: b = 2
        return sorted(locals())

    def overridden():
        try: return 1
        finally: return 2

    def counter(type, int):
        n = 0
        def more():
            nonlocal n
            if n < type: n += int
            return n
        return more

    def numbers():
        got = yield 1 if numbers else 2
        return got

    async def later(x):
        await asyncio.sleep(0)
        return x

    def line():
        try:
            1 / 0
        except ZeroDivisionError as error:
            return error.__traceback__.tb_lineno

    def ordered():
        seen = []
        if (seen.append(1) or 1) < (seen.append(2) or 2): seen.append(3)
        if Vector() < Vector(): seen.append(4)
        return seen, Vector() + 1, Vector() < 1, [] if seen else 0

    def run():
        return (
            Derived().shown(), Derived.shown.__doc__, variables(2), overridden(), counter(1, 5)(), list(numbers()),
            asyncio.run(later(3)), line(), ordered(), Colour(1).name,
        )
'''


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("role", "mutants"), [(roles.API, False), (roles.API, True), (roles.GLUE, False)])
def test_code_does_what_it_did(role: str, mutants: bool, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(settings, "MUTANTS", mutants)
    plain: dict[str, Any] = {"__name__": __name__}
    exec(compile(dedent(AWKWARD), "shop.py", "exec", dont_inherit=True), plain)
    assert load(AWKWARD, role)["run"]() == plain["run"]()


def test_only_the_outermost_call_is_an_event(stretch: Stretch) -> None:
    shop = load("""
        def price(n):
            if n >= 10:
                raise ValueError
            return unit() * n
        def unit():
            return 3
    """)
    shop["price"](2)
    with pytest.raises(ValueError):
        shop["price"](10)
    sold, refused = stretch.events
    assert sold["name"] == refused["name"] == "shop.price"
    assert sold["outputs"]["status"] != refused["outputs"]["status"]
    assert (len(sold["blocks"]), len(refused["blocks"])) == (3, 3)  # One of the second's is the boundary.


def check_of(statement: str, stretch: Stretch) -> dict[str, Any]:
    glue = f"""
        import unittest
        from types import SimpleNamespace
        from hamcrest import assert_that, equal_to, is_
        def step(context, cents):
            {statement}
        step(SimpleNamespace(receipt=SimpleNamespace(fine=3, days=3), test=unittest.TestCase()), 3)
    """
    load(glue, roles.GLUE)
    return stretch.events.pop()


@pytest.mark.parametrize(
    ("statement", "is_same"),
    [
        ("assert cents == context.receipt.fine, 'why'", True),
        ("if context.receipt.fine != cents: raise AssertionError", True),
        ("context.test.assertEqual(context.receipt.fine, 3)", True),
        ("context.test.assertTrue(context.receipt.fine == cents)", True),
        ("assert_that(context.receipt.fine, is_(equal_to(cents)))", True),
        ("assert context.receipt.fine >= cents", False),
        ("assert context.receipt.days == cents", False),
        ("assert context.receipt.fine", False),
    ],
)
def test_one_condition_is_one_check(statement: str, is_same: bool, stretch: Stretch) -> None:
    usual = check_of("assert context.receipt.fine == cents", stretch)
    assert usual["name"] == "receipt.fine == _"
    other = check_of(statement, stretch)
    assert (other["input"] == usual["input"], other["name"] == usual["name"]) == (is_same, is_same)


def test_each_mutant_changes_what_it_says(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(settings, "MUTANTS", True)
    fine = load("""
        def fine(days, log):
            log.append(days)
            if days >= 3:
                return days - 1
    """)["fine"]
    names: list[str] = []
    with monkeypatch.context() as patch:
        patch.setattr(switches, "on", lambda name: bool(names.append(name)))  # type: ignore[func-returns-value]
        fine(3, [])
    results = {}
    for name in names:
        monkeypatch.setattr(switches, "_on", name)
        mutant = json.loads(name)
        log: list[int] = []
        results[mutant["kind"], mutant["before"], mutant["after"]] = fine(3, log), log
    assert results == {
        ("statement", "log.append(days)", ""): (2, []),
        ("constant", "3", "4"): (None, [3]),
        ("constant", "3", "2"): (2, [3]),
        ("boundary", "days >= 3", "days > 3"): (None, [3]),
        ("condition", "days >= 3", "False"): (None, [3]),
        ("constant", "1", "2"): (1, [3]),
        ("constant", "1", "0"): (3, [3]),
        ("arithmetic", "days - 1", "days + 1"): (4, [3]),
        ("result", "days - 1", "another value"): (3, [3]),
    }


def test_an_endless_loop_ends(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(settings, "MUTANTS", True)
    spin = load("def spin():\n while True: pass")["spin"]
    switches.take({"limits": [100]})
    switches.begin()
    with pytest.raises(EndlessError):
        spin()
    assert switches.end() == (101, True)


class Touchy(list):  # type: ignore[type-arg]
    def __getattribute__(self, name: str) -> Any:
        raise AssertionError(name)

    def __iter__(self) -> Any:
        raise AssertionError


def test_values_are_spelled_without_running_their_code() -> None:
    assert sketch({"a": Touchy([1])}) == "{'a': [1]}"
    assert exact(Touchy()) is None
    alike = [1, 1.0, True, "1", b"1", [1], (1,), {1}, None, "None", "", []]
    assert len({exact(value) for value in alike}) == len(alike)
