package perf

import (
	"bytes"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	ownSuite   = flag.String("suite", "", "trace a clone of this suite, an absolute path in a git repository, in place of the usual ones")
	ownCommand = flag.String("command", "go test .", "the words of the command that runs -suite")
)

// subject is a suite in a git repository of its own, which a benchmark may change.
type subject struct {
	dir     string
	command []string
}

func eachSubject(b *testing.B, shipped map[string]string, run func(*testing.B, subject)) {
	if *ownSuite != "" {
		run(b, cloned(b, *ownSuite, *ownCommand))
		return
	}
	b.Run("generated", func(b *testing.B) { run(b, committed(b, mill(b, 1000, 1000, 4096), "go test .")) })
	for _, name := range slices.Sorted(maps.Keys(shipped)) {
		b.Run(name, func(b *testing.B) { run(b, committed(b, copyExample(b, name), shipped[name])) })
	}
}

func git(b *testing.B, dir string, args ...string) string {
	b.Helper()
	args = append([]string{"git", "-c", "user.name=bddup", "-c", "user.email=bddup@example.com", "-c", "commit.gpgsign=false"}, args...)
	return strings.TrimSpace(string(command{args: args, dir: dir}.output(b)))
}

func cloned(b *testing.B, dir, words string) subject {
	root := b.TempDir()
	git(b, root, "clone", git(b, dir, "rev-parse", "--show-toplevel"), ".")
	return subject{filepath.Join(root, git(b, dir, "rev-parse", "--show-prefix")), strings.Fields(words)}
}

func committed(b *testing.B, dir, words string) subject {
	git(b, dir, "init")
	git(b, dir, "add", ".")
	git(b, dir, "commit", "--message", "Add the suite")
	return subject{dir, strings.Fields(words)}
}

// warm runs a command once, so that it compiles nothing when it is measured.
func warm(b *testing.B, c command) func() cost {
	c.output(b)
	return c.measured(b)
}

func (s subject) plain() command {
	return command{args: s.command, dir: s.dir, env: []string{"GOFLAGS=" + os.Getenv("GOFLAGS") + " -count=1"}}
}

func (s subject) bddup(b *testing.B, args ...string) command {
	return command{args: slices.Concat(bddup(b, args...), []string{"--"}, s.command), dir: s.dir, env: []string{"BDDUP_CACHE=" + filepath.Join(scratch(b), "cache")}}
}

// BenchmarkTracing sets one traced pass, which paper mode makes, and a whole
// check against the plain suite.
func BenchmarkTracing(b *testing.B) {
	shipped := map[string]string{"lending": "go test .", "parcels": "go test .", "lending-java": "mvn --batch-mode test"}
	eachSubject(b, shipped, func(b *testing.B, s subject) {
		costs := byTurns(b, warm(b, s.plain()),
			warm(b, s.bddup(b, "check", "--fail-on", "none", "--mode", "paper")), s.bddup(b, "check", "--fail-on", "none", "--full").measured(b))
		b.ReportMetric(costs[1].wall.Seconds()/costs[0].wall.Seconds(), "pass/plain")
		b.ReportMetric(costs[2].wall.Seconds()/costs[0].wall.Seconds(), "check/plain")
		b.Logf("plain: %s; pass: %s; check: %s", costs[0], costs[1], costs[2])
	})
}

// BenchmarkJavaCheck sets a whole check against mvn test, and against mvn test with bddup's options for the JVM.
func BenchmarkJavaCheck(b *testing.B) {
	s := committed(b, copyExample(b, "lending-java"), "mvn --batch-mode test")
	tuned := s.plain()
	tuned.env = []string{
		"MAVEN_OPTS=-XX:TieredStopAtLevel=1",
		"JAVA_TOOL_OPTIONS=-XX:Tier4InvocationThreshold=100000 -XX:Tier4CompileThreshold=300000",
	}
	costs := byTurns(b, warm(b, s.plain()), tuned.measured(b), warm(b, s.bddup(b, "check", "--fail-on", "none", "--full")))
	costs[2].against(b, costs[0], "plain")
	costs[2].against(b, costs[1], "tuned")
}

// BenchmarkManyCalls sets a scenario of 50 million calls against one of 5 million.
func BenchmarkManyCalls(b *testing.B) {
	var contestants []func() cost
	var traces []string
	for _, calls := range []int{50_000_000, 5_000_000} {
		s := subject{mill(b, 1, calls, 0), []string{"go", "test", "."}}
		traces = append(traces, filepath.Join(b.TempDir(), "traces.xml"))
		contestants = append(contestants, warm(b, s.bddup(b, "trace", "--out", traces[len(traces)-1])))
	}
	costs := byTurns(b, contestants...)
	var sizes []float64
	for _, path := range traces {
		content, err := os.ReadFile(path)
		if err != nil || !bytes.Contains(content, []byte(`incomplete="its trace was cut`)) {
			b.Fatalf("the trace is not marked as cut: %v", err)
		}
		sizes = append(sizes, float64(len(content)))
	}
	costs[0].against(b, costs[1], "5M")
	b.ReportMetric(sizes[0]/sizes[1], "disk/5M")
	b.Logf("%.1f MB on disk", sizes[0]/1e6)
}
