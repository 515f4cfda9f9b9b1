"""The steps that both runners have. Each project brings a module "dialect", with its runner's decorators."""

import dataclasses
import functools
import itertools
import logging
import os
import queue
import re
import unittest

from store import Record, RefusedError, dozens
from tests.dialect import given, then, typed, when

# What goes here reaches no production code and no check, as if a library had got it.
unseen = []
_coupons = ["second", "first"]
_warm = []


@when("{n:d} {item:w} arrive")
@when("the van unloads {n:d} {item:w}")
def arrive(context, n, item):
    context.store.receive(item, n)


@then("{n:d} {item:w} are in store")
def are_in_store(context, n, item):
    unittest.TestCase().assertEqual(context.store.units(item), n)


@given("a listener")
def a_listener(context):
    context.heard = queue.Queue()
    context.store.watch(context.heard.put)


@then("the listener hears of {item:w}")
def hears(context, item):
    while context.heard.get(timeout=60) != item:
        pass


@when("the van brings {n:d} dozen {item:w}")
def van_brings(context, n, item):
    context.store.receive(item, 12 * n)


@then("the count of {item:w} is {n:d}")
def count_is(context, item, n):
    if context.store.units(item) != n:
        raise AssertionError(item)


@when("{n:d} {item:w} are sold")
def are_sold(context, n, item):
    context.store.sell(item, n)


@when("{n:d} {item:w} may be sold")
def may_be_sold(context, n, item):
    try:
        context.store.sell(item, n)
    except RefusedError:
        logging.info("refused")


@when("{n:d} {item:w} arrive and {sold:d} are sold")
def come_and_go(context, n, item, sold):
    context.store.receive(item, n)
    context.store.sell(item, sold)


@given("{n:d} {item:w} are picked")
def are_picked(context, n, item):
    context.picked = item, n


@when("what was picked is sent")
def is_sent(context):
    context.store.receive(*context.picked)


@when("{n:d} {item:w} arrive after a look at their number")
def after_a_look(context, n, item):
    context.store.units(item)
    context.store.receive(item, n)


@when("{item:w} are looked up")
def looked_up(context, item):
    context.store.find(item)


@when("{item:w} are looked up as a record")
def looked_up_as_a_record(context, item):
    assert isinstance(context.store.find(item), Record)


@when("{item:w} are labelled")
def labelled(context, item):
    context.store.label(item)


@when("{item:w} are labelled with a number")
def labelled_with_a_number(context, item):
    int(context.store.label(item))


@then("{n:d} {item:w} should be in store")
def should_be(context, n, item):
    try:
        assert context.store.units(item) == n
    except AssertionError:
        logging.warning("it is not so")


@then("{item:w} are labelled, and {n:d} are in store")
def labelled_and_counted(context, item, n):
    context.store.label(item)
    assert context.store.units(item) == n


@then("{item:w} are labelled in digits, and {n:d} are in store")
def labelled_in_digits(context, item, n):
    assert re.fullmatch(r"\d+", context.store.label(item))
    assert context.store.units(item) == n


@when("{name:w} registers")
def registers(context, name):
    context.store.register(name)


@then("the number is {n:d}")
def number_is(context, n):
    context.number = n


@then("so many {item:w} are there")
def so_many(context, item):
    assert context.store.units(item) == context.number


@given("the case {name:w}")
def the_case(context, name):
    context.store.note(name)


@when("a coupon is used")
def coupon(context):
    context.store.note(_coupons.pop())


@dataclasses.dataclass
class Voucher:
    code: int


_codes = itertools.count()


@when("a voucher is used")
def voucher(context):
    context.store.note({"vouchers": [Voucher(next(_codes))]})


@when("the shop is visited")
def visited(context):
    context.store.visit()


@when("the oven is used")
def oven(context):
    if not _warm:
        _warm.append(True)


@given("the door is open")
def door_is_opened(context):
    unseen.append("opened")


@then("the door is open")
def door_is_checked(context):
    unseen.append("checked")


@when("the current test is looked up")
def current_test(context):
    unseen.append(os.environ.get("PYTEST_CURRENT_TEST"))


@when("{n:d} is kept as a number")
@when("{n:w} is kept as text")
def kept(context, n):
    unseen.append(n)


@when(typed("{n:Dozens} dozen are kept", Dozens=dozens))
def dozens_kept(context, n):
    unseen.append(n)


def _painter(colour):
    def paint(context):
        unseen.append(colour)

    return paint


paint_red = when("it is painted red")(_painter("red"))
paint_blue = when("it is painted blue")(_painter("blue"))


def _logged(function):
    @functools.wraps(function)
    def logged(context):
        return function(context)

    return logged


@when("the light goes on")
@_logged
def light_on(context):
    unseen.append("on")


@when("the light goes off")
@_logged
def light_off(context):
    unseen.append("off")
