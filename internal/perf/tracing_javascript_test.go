package perf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/testkit/jstest"
)

// BenchmarkTracingJavaScript sets one traced pass and a whole check against the plain cucumber-js suite.
func BenchmarkTracingJavaScript(b *testing.B) {
	for _, suite := range []struct {
		name string
		make func(*testing.B) string
	}{{"generated", jsMill}, {"lending-js", func(b *testing.B) string { return copyExample(b, "lending-js") }}} {
		b.Run(suite.name, func(b *testing.B) {
			s := committed(b, suite.make(b), "npm test")
			write(b, s.dir, ".git/info/exclude", "node_modules\n")
			if err := jstest.Install(s.dir, "12"); err != nil {
				b.Fatal(err)
			}
			costs := byTurns(b, warm(b, s.plain()),
				warm(b, s.bddup(b, "check", "--fail-on", "none", "--mode", "paper")),
				s.bddup(b, "check", "--fail-on", "none", "--full").measured(b))
			costs[1].against(b, costs[0], "plain")
			b.ReportMetric(costs[2].wall.Seconds()/costs[0].wall.Seconds(), "check/plain")
		})
	}
}

// jsMill writes 1,000 scenarios, each of which makes 100,000 calls of 40 small functions that branch.
func jsMill(b *testing.B) string {
	var source, feature strings.Builder
	var names []string
	for i := range 40 {
		names = append(names, fmt.Sprint("stage", i))
		fmt.Fprintf(&source, "export function stage%d(grain) {\n  const size = grain.size * 31 + %[1]d;\n"+
			"  if (size > 50000) return { size: size %% 9973 };\n  return { size };\n}\n", i)
	}
	fmt.Fprintf(&source, "const stages = [%s];\nexport function grind(size) {\n  let grain = { size };\n"+
		"  for (let i = 0; i < 100000; i++) grain = stages[(i + size + (i %% 7) * (size >> 5)) %% 40](grain);\n"+
		"  return grain;\n}\n", strings.Join(names, ", "))
	feature.WriteString("Feature: Mill\n")
	for i := range 1000 { // one in a hundred is a paste
		fmt.Fprintf(&feature, "  Scenario: Batch %d\n    When %d is ground\n    Then it is fine\n", i, i-i%100/99)
	}
	dir := b.TempDir()
	write(b, dir, "package.json", `{"type": "module", "scripts": {"test": "cucumber-js"}}`)
	write(b, dir, "src/mill.js", source.String())
	write(b, dir, "features/mill.feature", feature.String())
	write(b, dir, "features/steps.js", `import assert from 'node:assert';
import { Then, When } from '@cucumber/cucumber';
import { grind } from '../src/mill.js';
When('{int} is ground', function (size) { this.grain = grind(size); });
Then('it is fine', function () { assert.ok(this.grain.size <= 50000); });
`)
	return dir
}
