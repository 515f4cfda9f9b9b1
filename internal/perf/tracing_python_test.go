package perf

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/testkit/pythontest"
)

// BenchmarkTracingPython sets one traced pass and a whole check against the plain behave or pytest-bdd suite.
func BenchmarkTracingPython(b *testing.B) {
	environment, err := pythontest.Environment("latest")
	example := func(name string) func(*testing.B) string {
		return func(b *testing.B) string { return copyExample(b, name) }
	}
	for _, suite := range []struct {
		name, module string
		make         func(*testing.B) string
	}{
		{"generated-behave", "behave", func(b *testing.B) string { return pythonShop(b, behaveGlue) }},
		{"generated-pytest", "pytest", func(b *testing.B) string { return pythonShop(b, pytestGlue) }},
		{"lending-behave", "behave", example("lending-behave")},
		{"lending-pytest", "pytest", example("lending-pytest")},
	} {
		b.Run(suite.name, func(b *testing.B) {
			s := committed(b, suite.make(b), ".venv/bin/python -m "+suite.module)
			write(b, s.dir, ".git/info/exclude", ".venv\n__pycache__\n")
			if err := cmp.Or(err, os.Symlink(environment, filepath.Join(s.dir, ".venv"))); err != nil {
				b.Fatal(err)
			}
			s.command[0] = filepath.Join(s.dir, s.command[0])
			pass := s.bddup(b, "check", "--fail-on", "none", "--mode", "paper")
			costs := byTurns(b, warm(b, s.plain()), warm(b, pass), s.bddup(b, "check", "--fail-on", "none", "--full").measured(b))
			costs[1].against(b, costs[0], "plain")
			b.ReportMetric(costs[2].wall.Seconds()/costs[0].wall.Seconds(), "check/plain")
		})
	}
}

// pythonShop writes 1,000 scenarios. Each has 200 orders parsed, priced by small functions that branch, and stored.
func pythonShop(b *testing.B, glue [2]string) string {
	var feature, batches strings.Builder
	feature.WriteString("Feature: Shop\n")
	for i := range 1000 { // one in a hundred is a paste
		fmt.Fprintf(&feature, "  Scenario: Batch %d\n    When batch %d is billed\n    Then 200 bills are kept\n",
			i, i-i%100/99)
		// With one function for all, paper mode would report every pair.
		fmt.Fprintf(&batches, "\ndef bill_%d():\n    return bill(%[1]d)\n", i)
	}
	dir := b.TempDir()
	write(b, dir, "features/shop.feature", feature.String())
	write(b, dir, glue[0], glue[1])
	write(b, dir, "shop.py", `import json, sqlite3
from decimal import Decimal

class Order:
    def __init__(self, text):
        fields = json.loads(text)
        self.units, self.price = fields["units"], Decimal(fields["price"])

    def discount(self):
        if self.units >= 10:
            return Decimal("0.9")
        return 1

    def total(self):
        return round(self.units * self.price * self.discount(), 2)

def bill(batch):
    bills = sqlite3.connect(":memory:")
    bills.execute("create table bills (total text)")
    for i in range(200):
        order = Order(f'{{"units": {(batch + i) % 20}, "price": "{i}.50"}}')
        bills.execute("insert into bills values (?)", [str(order.total())])
    return bills.execute("select count(*) from bills").fetchone()[0]
`+batches.String())
	return dir
}

// Each is a file's name and its content.
var (
	behaveGlue = [2]string{"features/steps/bills.py", `from behave import then, when
import shop

@when("batch {n:d} is billed")
def billed(context, n):
    context.bills = getattr(shop, f"bill_{n}")()

@then("{n:d} bills are kept")
def kept(context, n):
    assert context.bills == n
`}
	pytestGlue = [2]string{"test_shop.py", `from pytest_bdd import parsers, scenarios, then, when
import shop

scenarios("features")

@when(parsers.parse("batch {n:d} is billed"), target_fixture="bills")
def billed(n):
    return getattr(shop, f"bill_{n}")()

@then(parsers.parse("{n:d} bills are kept"))
def kept(bills, n):
    assert bills == n
`}
)
