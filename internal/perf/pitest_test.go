package perf

import (
	"encoding/xml"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/trace/jvm"
	"github.com/bddup/bddup/trace/runner"
)

const pitestPlugin = `<plugin>
  <groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>1.30.2</version>
  <dependencies><dependency>
    <groupId>org.pitest</groupId><artifactId>pitest-junit5-plugin</artifactId><version>1.2.3</version>
  </dependency></dependencies>
</plugin>`

// BenchmarkJavaMutants sets the whole kill matrix of lending-java against pitest's, each from Maven's start and on all
// cores. It compares the time for each mutant; bddup's count lacks those that would change no value. It also
// counts the mutants that the same scenarios kill.
func BenchmarkJavaMutants(b *testing.B) {
	b.Setenv("BDDUP_CACHE", filepath.Join(scratch(b), "cache"))
	own, other := copyExample(b, "lending-java"), copyExample(b, "lending-java")
	pom, err := os.ReadFile(filepath.Join(other, "pom.xml"))
	if err != nil {
		b.Fatal(err)
	}
	write(b, other, "pom.xml", strings.Replace(string(pom), "<plugins>", "<plugins>"+pitestPlugin, 1))
	pitest := warm(b, command{dir: other, args: []string{
		"mvn", "--batch-mode", "test-compile", "pitest:mutationCoverage", "-DfullMutationMatrix", "-DoutputFormats=XML",
		fmt.Sprint("-Dthreads=", runtime.GOMAXPROCS(0)),
		"-DtargetClasses=com.example.library.*", "-DtargetTests=com.example.lending.*",
	}})
	javaKills(b, own, time.Nanosecond) // compiles
	var ours []string
	costs := byTurns(b, inProcess(func() { ours = javaKills(b, own, time.Hour) }), pitest)
	theirs := pitestKills(b, filepath.Join(other, "target", "pit-reports", "mutations.xml"))
	b.Logf("bddup: %d mutants in %s; pitest: %d in %s", len(ours), costs[0], len(theirs), costs[1])
	each := func(c cost, mutants []string) cost { return cost{wall: c.wall / time.Duration(len(mutants))} }
	each(costs[0], ours).against(b, each(costs[1], theirs), "pitest")
	agreed := 0
	for _, row := range theirs {
		if i := slices.Index(ours, row); i >= 0 {
			agreed, ours = agreed+1, slices.Delete(ours, i, i+1)
		} else {
			b.Logf("only pitest has %s", row)
		}
	}
	// A mutant that makes threads race may go either way.
	if b.Logf("%d mutants have the same killers; only bddup has %q", agreed, ours); agreed < len(theirs)*9/10 {
		b.Fatal("the matrices differ")
	}
}

// kills spells a row of a matrix.
func kills(file string, line int, scenarios []string) string {
	slices.Sort(scenarios)
	return fmt.Sprintf("%s:%d %s", file, line, scenarios)
}

func javaKills(b *testing.B, dir string, budget time.Duration) (rows []string) {
	o := mutation.Options{Budget: budget, Results: b.TempDir()}
	o.Run.Dir, o.Run.Runners = dir, runner.Set{jvm.Runner}
	matrix, err := mutation.Measure(b.Context(), o, mutation.Priority{})
	if err != nil {
		b.Fatal(err)
	}
	for _, m := range matrix.Mutants {
		var killers []string
		for i, s := range matrix.Scenarios {
			if m.Outcomes[i] == mutation.Killed {
				killers = append(killers, fmt.Sprintf("%s:%d", path.Base(s.File), s.Line))
			}
		}
		rows = append(rows, kills(path.Base(m.File), m.Line, killers))
	}
	return rows
}

// scenarioID matches the feature file and the last line in the id that the JUnit Platform gives a scenario.
var scenarioID = regexp.MustCompile(`%2F(\w+\.feature)\][^|]*:(\d+)\]`)

func pitestKills(b *testing.B, file string) (rows []string) {
	var report struct {
		Mutants []struct {
			File    string `xml:"sourceFile"`
			Line    int    `xml:"lineNumber"`
			Killers string `xml:"killingTests"`
		} `xml:"mutation"`
	}
	content, err := os.ReadFile(file)
	if err == nil {
		err = xml.Unmarshal(content, &report)
	}
	if err != nil {
		b.Fatal(err)
	}
	for _, m := range report.Mutants {
		var killers []string
		for _, id := range scenarioID.FindAllStringSubmatch(m.Killers, -1) {
			killers = append(killers, id[1]+":"+id[2])
		}
		rows = append(rows, kills(m.File, m.Line, killers))
	}
	return rows
}
