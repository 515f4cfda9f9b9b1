package clone

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/internal/sys/process"
)

// cost is what the runs of one command took.
type cost struct {
	wall, cpu time.Duration
	peak      int64
}

func (c *cost) add(b *testing.B, command ...string) {
	b.Helper()
	cmd, start := exec.CommandContext(b.Context(), command[0], command[1:]...), time.Now()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		b.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	c.wall, c.cpu = c.wall+time.Since(start), c.cpu+cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	c.peak = max(c.peak, process.PeakMemory(cmd.ProcessState))
}

func (c cost) reportAgainst(b *testing.B, other cost, name string) {
	b.ReportMetric(c.wall.Seconds()/other.wall.Seconds(), "wall/"+name)
	b.ReportMetric(c.cpu.Seconds()/other.cpu.Seconds(), "cpu/"+name)
	b.ReportMetric(float64(c.peak)/float64(other.peak), "memory/"+name)
	b.Logf("a run: %.1f s of CPU and %d MB; %s: %.1f s and %d MB",
		c.cpu.Seconds()/float64(b.N), c.peak>>20, name, other.cpu.Seconds()/float64(b.N), other.peak>>20)
}

func build(b *testing.B) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "bddup")
	new(cost).add(b, "go", "build", "-o", program, "../cmd/bddup")
	return program
}

// BenchmarkJava runs bddup on the Java below $BDDUP_CLONES_DIR by turns with
// PMD's CPD, and with bddup on each of ten parts of it.
func BenchmarkJava(b *testing.B) {
	dir := os.Getenv("BDDUP_CLONES_DIR")
	if dir == "" {
		b.Skip("set BDDUP_CLONES_DIR to a folder of Java sources")
	}
	files, err := syntax.List([]string{dir}, syntax.Java)
	if err != nil || len(files) < 10 {
		b.Fatalf("%d Java files: %v", len(files), err)
	}
	clones := []string{build(b), "clones", "--language", "java", "--format", "json"}
	var whole, cpd, tenth cost
	for b.Loop() {
		whole.add(b, append(clones, dir)...)
		const command = "pmd cpd --language java --minimum-tokens 100 --format xml --no-fail-on-violation --no-fail-on-error --dir"
		cpd.add(b, append(strings.Fields(command), dir)...)
		for part := range 10 {
			tenth.add(b, append(clones, files[part*len(files)/10:(part+1)*len(files)/10]...)...)
		}
	}
	tenth.wall, tenth.cpu = tenth.wall/10, tenth.cpu/10
	whole.reportAgainst(b, cpd, "cpd")
	whole.reportAgainst(b, tenth, "tenth")
}

// BenchmarkCrowd compares 20,000 near-equal functions with 2,000.
func BenchmarkCrowd(b *testing.B) {
	program, dir := build(b), b.TempDir()
	run := func(c *cost, n int) {
		path := filepath.Join(dir, fmt.Sprint(n, ".go"))
		if err := os.WriteFile(path, []byte(generated(n)), 0o644); err != nil {
			b.Fatal(err)
		}
		c.add(b, program, "clones", "--format", "json", path)
	}
	var many, few cost
	for b.Loop() {
		run(&many, 20_000)
		run(&few, 2_000)
	}
	many.reportAgainst(b, few, "tenth")
}
