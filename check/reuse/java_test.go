package reuse_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/jvm"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/seal"
)

var maven = flag.Bool("maven", false, "run the Java shop's random edits with Maven, which is slower than its script")

type javaShop struct{ *templateShop }

func newJavaShop(t *testing.T) *javaShop {
	s := &javaShop{newTemplateShop(t, "java", `Rules.small Rules.large Rules.floor Rules.mapped Rules.threaded
		Prices.price Offers.offer Tickets.ticket Tickets.last Taxes.tax Till.till Notes.write Notes.read Notes.stock
		Parcel.parcel Limits.label`)}
	s.plain = "HELPER GUARD SMALL LINES LINES LARGE FLOOR WRAP MAPPED ELSEWHERE TESTED TEST"
	s.withState = "COMPUTE STRIDE FLOAT NOTE COMPUTE STRIDE FLOAT BUG"
	s.ofAll = "LOAD OVERRIDE ANNOTATION MOST STOCK LEAST BEFORE"
	s.options.Runners, s.options.Command = runner.Set{jvm.Runner}, []string{"sh", "test.sh"}
	var steps []byte
	for _, name := range s.services {
		for i, wording := range []string{"I ask %s for {int}", "%s is asked for {int}"} {
			steps = fmt.Appendf(steps, "@When(%q) public void %s%d(int n) throws Exception { got = %s(n); }\n",
				fmt.Sprintf(wording, name), strings.ReplaceAll(name, ".", ""), i, name)
		}
	}
	for i, file := range s.archive.Files {
		s.archive.Files[i].Data = bytes.Replace(file.Data, []byte("    STEPS\n"), steps, 1)
	}
	s.write(t)
	list := exec.Command("mvn", "--batch-mode", "--quiet", "dependency:build-classpath",
		"-Dmdep.outputFile=target/libraries")
	list.Dir, list.Env = s.dir, append(os.Environ(), "MAVEN_OPTS=-XX:TieredStopAtLevel=1")
	if output, err := list.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return s
}

// useOwnCache keeps the agent of the usual one, which is slow to build.
func useOwnCache(t *testing.T) {
	own := t.TempDir()
	agents, err := cache.Folder("agent")
	if err == nil {
		err = os.Symlink(agents, filepath.Join(own, "agent"))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("BDDUP_CACHE", own)
}

func TestJava(t *testing.T) {
	useOwnCache(t)
	t.Setenv(seal.Variable, strings.Repeat("0123456789abcdef", 2))
	s := newJavaShop(t)
	before := s.record(t)
	t.Run("an edited method reruns those that it can affect", func(t *testing.T) { s.testMethods(t, before) })
	t.Run("a class can affect those that do not enter it", func(t *testing.T) { s.testClasses(t, before) })
	t.Run("state that the agent cannot see reruns all", s.testUnseen)
	t.Run("a rerun finds what a whole run does", func(t *testing.T) {
		whole := check.Options{Options: s.options}
		if *maven {
			whole.Command = nil
		}
		requireSameAfterEdits(t, s, whole, max(1, *changes/4))
	})
}

// testMethods pretends that the method with a given text has changed.
func (s *javaShop) testMethods(t *testing.T, before *trace.Set) {
	for _, c := range []struct{ file, text, want string }{
		{"Rules", "n < FLOOR", "floor floor"},
		{"Rules", "int tested", ""},
		{"Rules", "int elsewhere", "threaded threaded"},
		{"Prices", "int compute", "offer offer price price"},
		{"Tickets", "serial +=", "last last ticket ticket"},
		{"Till", "takings = ", "till till"},
		{"Notes", "Files.write", "read read write write"},
		{"Taxes", "n * RATE", "tax tax"},
		{"Taxes", "int load", "all: a function in shop/Taxes.java has changed, and is used outside the scenarios"},
	} {
		path := "shop/" + c.file + ".java"
		content, _ := os.ReadFile(filepath.Join(s.dir, "src/main/java", path))
		above, _, _ := strings.Cut(string(content), c.text)
		line := 1 + strings.Count(above, "\n")
		if strings.HasPrefix(c.text, "int ") { // a method's lines start with its first statement
			line++
		}
		now, outline := before.Basis, before.Basis.Outlines[path]
		outline.Bodies = slices.DeleteFunc(slices.Clone(outline.Bodies), func(b trace.Body) bool {
			return b.From <= line && line <= b.To
		})
		if len(outline.Bodies) != len(now.Outlines[path].Bodies)-1 {
			t.Fatalf("%q is not in one method", c.text)
		}
		now.Outlines = maps.Clone(now.Outlines)
		now.Outlines[path] = outline
		if got := s.stale(before, &now, "src/main/java/"+path); got != c.want {
			t.Errorf("an edit of %q reruns %q, not %q", c.text, got, c.want)
		}
	}
}

// testClasses makes all edits at once, and then looks at them one file at a time.
func (s *javaShop) testClasses(t *testing.T, before *trace.Set) {
	defer clear(s.numbers)
	for _, word := range strings.Fields("HELPER LINES FLOOR TEST OVERRIDE ANNOTATION MOST LEAST STOCK BEFORE") {
		s.numbers[word]++
	}
	after := s.record(t)
	const more = "all: more than function bodies of production code has changed in "
	for file, want := range map[string]string{
		"main/java/shop/Rules.java":  "floor floor mapped mapped threaded threaded", // lambdas have new numbers
		"test/java/steps/ATest.java": "",
		"main/java/shop/Parcel.java": more + "shop/Parcel.java",
		"main/java/shop/Label.java":  more + "shop/Label.java",
		"main/java/shop/Limits.java": more + "shop/Limits.java",
		"main/java/shop/New.java":    "all: src/main/java/shop/New.java has changed",
		"test/java/steps/Steps.java": "all: src/test/java/steps/Steps.java has changed",
		"main/resources/stock.txt":   "all: src/main/resources/stock.txt has changed",
	} {
		now := before.Basis
		if _, path, isCode := strings.Cut(file, "/java/"); isCode {
			now.Outlines = maps.Clone(now.Outlines)
			now.Outlines[path] = after.Basis.Outlines[path]
		}
		if got := s.stale(before, &now, "src/"+file); got != want {
			t.Errorf("an edit of %s reruns %q, not %q", file, got, want)
		}
	}
	now := after.Basis
	now.Outlines = maps.Clone(now.Outlines)
	now.Outlines["shop/Rules.java"] = before.Basis.Outlines["shop/Rules.java"]
	if got := s.stale(after, &now, "src/main/java/shop/Rules.java"); !strings.Contains(got, "that steps/Hazards.java") {
		t.Errorf("with a hook that runs before all scenarios, an edit reruns %q", got)
	}
}

func (s *javaShop) testUnseen(t *testing.T) {
	for _, what := range strings.Fields("connection program setting database container test") {
		set := s.recordHazard(t, "Prices.price", what, "-D"+what+"=true")
		if got := s.stale(set, &set.Basis, "src/main/java/shop/Rules.java"); !strings.Contains(got, "cannot follow") {
			t.Errorf("with a %s, an edit reruns %q", what, got)
		}
	}
}
