package perf

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const millCode = `package mill

import "crypto/sha512"

type Mill struct {
	grain  []byte
	ground int
}

func New(size int) *Mill { return &Mill{grain: make([]byte, size)} }

func (m *Mill) Turn(sack int) {
	if len(m.grain) > 0 {
		sum := sha512.Sum512(m.grain)
		m.grain[sack%len(m.grain)] = sum[0]
	}
	m.ground++
}

func (m *Mill) Left()  {}
func (m *Mill) Right() {}

func (m *Mill) Grind(sack, turns int) {
	// These calls spell the sack's number, or paper mode would list every pair of scenarios.
	for bit := 0; bit < 10; bit++ {
		if sack>>bit&1 == 0 {
			m.Left()
		} else {
			m.Right()
		}
	}
	for i := 0; i < turns; i++ {
		m.Turn(sack)
	}
}

func (m *Mill) Ground() int { return m.ground }
`

const millGlue = `package mill

import (
	"fmt"
	"testing"

	"github.com/cucumber/godog"
)

func steps(sc *godog.ScenarioContext) {
	var m *Mill
	sc.Step("^a mill for ([0-9]+) grains$", func(size int) { m = New(size) })
	sc.Step("^sack ([0-9]+) gets ([0-9]+) turns$", func(sack, turns int) { m.Grind(sack, turns) })
	sc.Step("^it is turned by hand ([0-9]+) times$", func(turns int) {
		for sack := 0; sack < turns; sack++ {
			m.Turn(sack)
		}
	})
	sc.Step("^it has turned ([0-9]+) times$", func(want int) error {
		if got := m.Ground(); got != want {
			return fmt.Errorf("it has turned %d times", got)
		}
		return nil
	})
}

func TestFeatures(t *testing.T) {
	if (godog.TestSuite{ScenarioInitializer: steps, Options: &godog.Options{Format: "progress", Strict: true}}).Run() != 0 {
		t.Fail()
	}
}
`

// mill generates a suite with 20 scenarios to a file, one of them a duplicate.
// Each makes so many public calls, and each call hashes so many bytes.
func mill(b *testing.B, scenarios, calls, bytes int) (dir string) {
	dir = b.TempDir()
	copyFromExamples(b, dir, goModule...)
	write(b, dir, "mill.go", millCode)
	write(b, dir, "mill_test.go", millGlue)
	for first := 0; first < scenarios; first += 20 {
		var text strings.Builder
		for n := first; n < min(first+20, scenarios); n++ {
			fmt.Fprintf(&text, "  Scenario: Sack %d\n    Given a mill for %d grains\n    When sack %d gets %d turns\n    Then it has turned %[4]d times\n",
				n, bytes, min(n, first+18), calls)
		}
		write(b, dir, fmt.Sprintf("features/from-%d.feature", first), "Feature: Milling\n"+text.String())
	}
	return dir
}

var examples = filepath.Join("..", "..", "examples")

var goModule = []string{"lending/go.mod", "lending/go.sum"}

func copyFromExamples(b *testing.B, dir string, files ...string) {
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(examples, file))
		if err != nil {
			b.Fatal(err)
		}
		write(b, dir, filepath.Base(file), string(content))
	}
}

func copyExample(b *testing.B, name string) (dir string) {
	dir = b.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(examples, name))); err != nil {
		b.Fatal(err)
	}
	return dir
}

func write(b *testing.B, dir, name, content string) {
	b.Helper()
	path := filepath.Join(dir, name)
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = os.WriteFile(path, []byte(content), 0o644)
	}
	if err != nil {
		b.Fatal(err)
	}
}
