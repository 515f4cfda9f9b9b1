package perf

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// writeFeatures writes 10,000 scenarios of five steps, with tags, tables and doc strings,
// into so many files. One in 100 is a copy. It returns the number of lines.
func writeFeatures(b *testing.B, dir string, files int) (lines int) {
	b.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		words := strings.Fields("apple basket coupon delivery discount invoice order parcel pear price receipt refund shelf stock voucher warehouse")
		return words[random.IntN(len(words))]
	}
	var steps string
	for file := range files {
		var text strings.Builder
		fmt.Fprintf(&text, "Feature: Shop %d\n  Customers fill carts and pay.\n\n  Background:\n    Given shop %[1]d is open\n", file)
		for i := range 10_000 / files {
			if n := file*(10_000/files) + i; n%100 != 99 {
				argument := []string{
					"", "",
					fmt.Sprintf("      | item | count |\n      | %s | %d |\n      | %s | %d |\n", word(), random.IntN(99), word(), random.IntN(99)),
					fmt.Sprintf("      \"\"\"\n      Leave the %s by the %s.\n      \"\"\"\n", word(), word()),
				}[n%4]
				steps = fmt.Sprintf("    Given customer %d has a %s\n    And the %s holds %d of %q\n%s    When she asks for a %s for the %s\n"+
					"    Then the %s shows %d euros\n    And %d are left in the %s\n",
					n, word(), word(), random.IntN(99), word(), argument, word(), word(), word(), random.IntN(999), random.IntN(99), word())
			}
			fmt.Fprintf(&text, "\n  @%s\n  Scenario: A %s with a %s, case %d\n%s", word(), word(), word(), i, steps)
		}
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("shop%d.feature", file)), []byte(text.String()), 0o644); err != nil {
			b.Fatal(err)
		}
		lines += strings.Count(text.String(), "\n")
	}
	return lines
}

// BenchmarkStatic sets --mode static against jscpd, on 10,000 scenarios in many files
// and in one. Both write JSON. Unless told otherwise, jscpd passes over large files.
func BenchmarkStatic(b *testing.B) {
	for _, files := range []int{200, 1} {
		b.Run(fmt.Sprint("files=", files), func(b *testing.B) {
			dir, out := b.TempDir(), b.TempDir()
			lines := writeFeatures(b, dir, files)
			own := command{dir: dir, args: bddup(b, "check", "--mode", "static", "--format", "json"), status: 1}
			peer := command{dir: dir, args: append(strings.Fields(
				"jscpd . --format gherkin --max-lines 1000000 --max-size 100mb --no-gitignore --silent --reporters json --output"), out)}
			peer.args[0] = nativeJSCPD(b)

			type finding struct{ Kind string }
			var ours struct {
				Scenarios int
				Findings  []finding
			}
			err := json.Unmarshal(own.output(b), &ours)
			ours.Findings = slices.DeleteFunc(ours.Findings, func(f finding) bool { return f.Kind != "identical" })
			if err != nil || ours.Scenarios != 10_000 || len(ours.Findings) != 100 {
				b.Fatalf("bddup read %d scenarios and found %d copies: %v", ours.Scenarios, len(ours.Findings), err)
			}
			var theirs struct {
				Statistics struct {
					Total struct{ Sources, Lines, Clones int }
				}
			}
			peer.output(b)
			report, err := os.ReadFile(filepath.Join(out, "jscpd-report.json"))
			if err == nil {
				err = json.Unmarshal(report, &theirs)
			}
			if read := theirs.Statistics.Total; err != nil || read.Sources != files || read.Lines < lines-files || read.Clones == 0 {
				b.Fatalf("of %d files and %d lines, jscpd has %+v: %v", files, lines, read, err)
			}
			costs := byTurns(b, own.measured(b), peer.measured(b))
			costs[0].against(b, costs[1], "jscpd")
		})
	}
}

// nativeJSCPD finds the program that npm's jscpd starts, so that Node's time and memory do not count against it.
func nativeJSCPD(b *testing.B) string {
	b.Helper()
	launcher, err := exec.LookPath("jscpd")
	if err == nil {
		launcher, err = filepath.EvalSymlinks(launcher)
	}
	if err != nil {
		b.Fatalf("%v; scripts/benchmark installs it", err)
	}
	if native, _ := filepath.Glob(filepath.Join(filepath.Dir(launcher), "node_modules", "jscpd-*", "bin", "jscpd*")); len(native) > 0 {
		return native[0]
	}
	if filepath.Ext(launcher) == ".js" {
		b.Fatalf("%s has no native program beside it; install jscpd 5", launcher)
	}
	return launcher
}
