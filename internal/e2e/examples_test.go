//go:build unix

package e2e_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type exampleReport struct {
	Findings []struct {
		Kind            string
		Gates           bool
		Redundant, Keep struct{ File, Name string }
	}
	Skipped, Unstable, Warnings []any
}

func copyExample(tb testing.TB, name string) string {
	dir := tb.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "examples", name))); err != nil {
		tb.Fatal(err)
	}
	if err := os.RemoveAll(filepath.Join(dir, "target")); err != nil {
		tb.Fatal(err)
	}
	return dir
}

func checkExample(t *testing.T, dir string, flags ...string) (report exampleReport) {
	t.Helper()
	if err := json.Unmarshal(runIn(t, dir, 1, append([]string{"bddup", "check", "--format", "json"}, flags...)...), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

// requireLabelledPairs wants the 15 pairs of labels.tsv to be shown, so many of them to gate, and nothing else.
func requireLabelledPairs(t *testing.T, dir string, report exampleReport, fewestGates int) {
	t.Helper()
	labels, err := os.ReadFile(filepath.Join(dir, "labels.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	// Either of two duplicates may be the one to keep.
	pair := func(subsumed bool, a, b string) string {
		if subsumed {
			return a + " < " + b
		}
		return min(a, b) + " = " + max(a, b)
	}
	var got, want []string
	for line := range strings.Lines(string(labels)) {
		if f := strings.Split(line, "\t"); f[0] == "duplicate" || f[0] == "subsumed" {
			want = append(want, pair(f[0] == "subsumed", f[1], f[2]))
		}
	}
	gates := 0
	for _, f := range report.Findings {
		found := pair(f.Kind == "subsumed", f.Redundant.Name, f.Keep.Name)
		if f.Gates {
			gates++
		}
		if f.Gates || slices.Contains(want, found) {
			got = append(got, found)
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if len(want) != 15 || !slices.Equal(got, want) || gates < fewestGates {
		t.Errorf("%d of these gate:\n%s\nwant the 15 labelled pairs:\n%s", gates, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if notes := slices.Concat(report.Skipped, report.Unstable, report.Warnings); len(notes) > 0 {
		t.Errorf("want nothing skipped, unstable or warned of, got %v", notes)
	}
}

func TestGoExamplesGiveTheirLabelledPairsInAnyOrderAndInShards(t *testing.T) {
	t.Parallel()
	for name, shards := range map[string]int{"lending": 3, "parcels": 2} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := copyExample(t, name)
			glue := filepath.Join(dir, name+"_test.go")
			source, err := os.ReadFile(glue)
			if err != nil || !bytes.Contains(source, []byte("godog.Options{")) {
				t.Fatalf("no options in %s: %v", glue, err)
			}
			for seed := range 4 { // 0 is the written order
				shuffled := bytes.Replace(source, []byte("godog.Options{"), fmt.Appendf(nil, "godog.Options{Randomize: %d, ", seed), 1)
				if err := os.WriteFile(glue, shuffled, 0o600); err != nil {
					t.Fatal(err)
				}
				report := checkExample(t, dir)
				if requireLabelledPairs(t, dir, report, 11); seed == 0 {
					requireShardsGive(t, report, name, shards)
				}
			}
		})
	}
}

// requireShardsGive wants the shards of an example to give the report of one whole run.
func requireShardsGive(t *testing.T, whole exampleReport, name string, count int) {
	t.Helper()
	flags := []string{"--traces"}
	for i := 1; i <= count; i++ { // each in a checkout of its own, as in a CI matrix
		part := filepath.Join(t.TempDir(), "part.xml.gz")
		runIn(t, copyExample(t, name), 0, "bddup", "trace", "--shard", fmt.Sprint(i, "/", count), "--out", part)
		flags = append(flags, part)
	}
	if merged := checkExample(t, copyExample(t, name), flags...); !reflect.DeepEqual(merged, whole) {
		t.Errorf("the shards give\n%v\nand one run\n%v", merged, whole)
	}
}

func TestPaperModeOnLending(t *testing.T) {
	t.Parallel()
	// 186 pairs by their own signatures, and 12 more once overriding methods are folded.
	if report := checkExample(t, copyExample(t, "lending"), "--mode", "paper"); len(report.Findings) != 198 || len(report.Skipped) != 2 {
		t.Errorf("got %d pairs and %d skipped", len(report.Findings), len(report.Skipped))
	}
}
