package perf

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/bddup/bddup/internal/sys/process"
)

// cost is what one run took. For a command it includes the processes that it
// waited for, and peak is the resident bytes of the largest.
type cost struct {
	wall, cpu time.Duration
	peak      int64
}

func (c cost) String() string {
	if c.peak == 0 {
		return fmt.Sprintf("%.3f s", c.wall.Seconds())
	}
	return fmt.Sprintf("%.3f s, %.3f s of CPU, %d MB", c.wall.Seconds(), c.cpu.Seconds(), c.peak/1e6)
}

// byTurns runs each contestant once a round, and returns their median costs.
// It is the benchmark's loop, so -benchtime 5x gives five rounds.
func byTurns(b *testing.B, contestants ...func() cost) []cost {
	b.Helper()
	rounds := make([][]cost, len(contestants))
	for b.Loop() {
		for i, run := range contestants {
			rounds[i] = append(rounds[i], run())
		}
	}
	b.ReportMetric(0, "ns/op") // the time of a whole round says nothing
	medians := make([]cost, len(rounds))
	for i, costs := range rounds {
		medians[i] = cost{
			median(costs, func(c cost) time.Duration { return c.wall }),
			median(costs, func(c cost) time.Duration { return c.cpu }),
			median(costs, func(c cost) int64 { return c.peak }),
		}
	}
	return medians
}

func median[T ~int64](costs []cost, of func(cost) T) T {
	values := make([]T, len(costs))
	for i, c := range costs {
		values[i] = of(c)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// against reports a cost as multiples of another's: wall/NAME and, for commands,
// cpu/NAME and memory/NAME.
func (c cost) against(b *testing.B, other cost, name string) {
	b.Helper()
	b.ReportMetric(c.wall.Seconds()/other.wall.Seconds(), "wall/"+name)
	if other.peak > 0 {
		b.ReportMetric(c.cpu.Seconds()/other.cpu.Seconds(), "cpu/"+name)
		b.ReportMetric(float64(c.peak)/float64(other.peak), "memory/"+name)
	}
	b.Logf("%s; %s: %s", c, name, other)
}

// inProcess times a function, which does not pay for the garbage of the one before.
func inProcess(f func()) func() cost {
	return func() cost {
		runtime.GC()
		start := time.Now()
		f()
		return cost{wall: time.Since(start)}
	}
}

// command is a program to measure.
type command struct {
	args []string
	// dir is where it runs, and env is added to the environment.
	dir string
	env []string
	// status is the exit status that it must have.
	status int
}

// output runs the command, and returns its standard output.
func (c command) output(b *testing.B) []byte {
	b.Helper()
	var stdout bytes.Buffer
	c.run(b, &stdout)
	return stdout.Bytes()
}

// measured returns a contestant that runs the command and drops its standard output.
func (c command) measured(b *testing.B) func() cost {
	return func() cost { return c.run(b, nil) }
}

func (c command) run(b *testing.B, stdout *bytes.Buffer) (took cost) {
	b.Helper()
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	figures := filepath.Join(scratch(b), "cost")
	cmd := exec.CommandContext(b.Context(), self, slices.Concat([]string{launchFlag, figures}, c.args)...)
	var stderr bytes.Buffer
	if cmd.Dir, cmd.Stderr = c.dir, &stderr; stdout != nil {
		cmd.Stdout = stdout
	}
	cmd.Env = append(cmd.Environ(), c.env...)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != c.status {
		b.Fatalf("%q was to exit with %d: %v\n%s", c.args, c.status, err, &stderr)
	}
	text, err := os.ReadFile(figures)
	if err == nil {
		_, err = fmt.Sscan(string(text), &took.wall, &took.cpu, &took.peak)
	}
	if err != nil {
		b.Fatal(err)
	}
	return took
}

const launchFlag = "-launch"

// launch runs a command from a fresh, small process. Linux counts the peak memory
// of a parent into its child's, and the benchmarks hold large suites.
func launch(figures string, args []string) int {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	start := time.Now()
	err := cmd.Run()
	state := cmd.ProcessState
	if state != nil {
		err = os.WriteFile(figures, fmt.Appendf(nil, "%d %d %d", time.Since(start), state.UserTime()+state.SystemTime(), process.PeakMemory(state)), 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 127
	}
	return state.ExitCode()
}

// shared is what lasts from one benchmark to the next. A run without benchmarks makes none of it.
var shared struct {
	dir   string
	built sync.Once
}

func TestMain(m *testing.M) {
	if len(os.Args) > 3 && os.Args[1] == launchFlag {
		os.Exit(launch(os.Args[2], os.Args[3:]))
	}
	if m.Run(); shared.dir != "" {
		_ = os.RemoveAll(shared.dir) // it is in the temporary folder
	}
}

func scratch(b *testing.B) string {
	b.Helper()
	if shared.dir == "" {
		var err error
		if shared.dir, err = os.MkdirTemp("", "bddup-perf-"); err != nil {
			b.Fatal(err)
		}
	}
	return shared.dir
}

// bddup returns the command line that runs bddup, which is built at the first call.
func bddup(b *testing.B, args ...string) []string {
	b.Helper()
	program := filepath.Join(scratch(b), "bddup")
	shared.built.Do(func() { command{args: []string{"go", "build", "-o", program, "../../cmd/bddup"}}.output(b) })
	return append([]string{program}, args...)
}
