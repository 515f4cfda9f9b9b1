package perf

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The size of the suite for the interpreters in testdata. One scenario in twenty is a duplicate.
const queryScenarios, queryRows = 900, 10_000

// expression is a piece of a query, with what it gives for a row.
type expression struct {
	text string
	eval func(row [3]int64) int64
}

func randomTerm(random *rand.Rand, depth int) expression {
	if column := random.IntN(3); depth == 0 {
		return expression{"abc"[column : column+1], func(row [3]int64) int64 { return row[column] }}
	}
	a, b, n := randomTerm(random, depth-1), randomTerm(random, random.IntN(depth)), 2+random.Int64N(500)
	return []expression{
		{fmt.Sprintf("(%s + %s)", a.text, b.text), func(row [3]int64) int64 { return a.eval(row) + b.eval(row) }},
		{fmt.Sprintf("(%s - %s)", a.text, b.text), func(row [3]int64) int64 { return a.eval(row) - b.eval(row) }},
		{fmt.Sprintf("(%s * %s %% %d)", a.text, b.text, n), func(row [3]int64) int64 { return a.eval(row) * b.eval(row) % n }},
	}[random.IntN(3)]
}

// randomQuery returns the steps that ask a query and check its answer.
func randomQuery(random *rand.Rand) string {
	term, a, b, c := randomTerm(random, 4), randomTerm(random, 3), randomTerm(random, 3), randomTerm(random, 2)
	var total int64
	for i := range int64(queryRows) {
		if row := [3]int64{i, i % 97, i * i % 1009}; a.eval(row) < b.eval(row) || c.eval(row) > 9 && row[1] < 80 {
			total += term.eval(row)
		}
	}
	return fmt.Sprintf("    When I sum \"%s where %s < %s | %s > 9 & b < 80\"\n    Then the total is %d\n",
		term.text, a.text, b.text, c.text, total)
}

// queries copies an interpreter and the build files of an example, and adds features in the given folder.
func queries(b *testing.B, interpreter, features string, buildFiles ...string) (dir string) {
	dir = b.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", interpreter))); err != nil {
		b.Fatal(err)
	}
	copyFromExamples(b, dir, buildFiles...)
	random := rand.New(rand.NewPCG(1, 2))
	for first := 0; first < queryScenarios; first += 20 {
		var text strings.Builder
		steps := ""
		for n := first; n < first+20; n++ {
			if n < first+19 {
				steps = randomQuery(random)
			}
			fmt.Fprintf(&text, "  Scenario: Query %d\n    Given a table of %d rows\n%s", n, queryRows, steps)
		}
		write(b, dir, fmt.Sprintf("%s/from-%d.feature", features, first), "Feature: Queries\n"+text.String())
	}
	return dir
}

// BenchmarkBusy sets a whole check against the plain suite where probes cost most: in production code that does
// little but call small public methods, and in glue that loops.
func BenchmarkBusy(b *testing.B) {
	b.Run("go", func(b *testing.B) {
		checkAgainstPlain(b, queries(b, "query-go", "features", goModule...), "go test .", queryScenarios/20)
	})
	b.Run("java", func(b *testing.B) {
		dir := queries(b, "query-java", "src/test/resources/features", "lending-java/pom.xml")
		checkAgainstPlain(b, dir, "mvn --batch-mode test", queryScenarios/20)
	})
	b.Run("loop", func(b *testing.B) {
		dir := mill(b, 0, 0, 0)
		write(b, dir, "features/loop.feature", "Feature: Loops\n"+strings.Repeat("  Scenario: By hand\n"+
			"    Given a mill for 0 grains\n    When it is turned by hand 100000 times\n    Then it has turned 100000 times\n", 2))
		checkAgainstPlain(b, dir, "go test .", 1)
	})
}

func checkAgainstPlain(b *testing.B, dir, words string, duplicates int) {
	s := committed(b, dir, words)
	check := s.bddup(b, "check", "--full", "--format", "json")
	check.status = 1
	var report struct{ Findings []struct{ Gates bool } }
	if err := json.Unmarshal(check.output(b), &report); err != nil {
		b.Fatal(err)
	}
	gating := slices.DeleteFunc(report.Findings, func(f struct{ Gates bool }) bool { return !f.Gates })
	if len(gating) != duplicates {
		b.Fatalf("%d findings gate, not %d", len(gating), duplicates)
	}
	costs := byTurns(b, check.measured(b), warm(b, s.plain()))
	costs[0].against(b, costs[1], "plain")
}
