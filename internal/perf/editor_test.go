package perf

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/internal/testkit/lsptest"
)

// BenchmarkEditor times bddup lsp from a keystroke until the marks for it have been read, in a suite of 10,000.
// A round copies a scenario with a doc string into the middle of a file, a key every 40 ms, and takes it out. It
// stops for a moment on each line, so that some keys meet a whole comparison. The baseline is a static check.
func BenchmarkEditor(b *testing.B) {
	for _, files := range []int{200, 1} {
		b.Run(fmt.Sprint("files=", files), func(b *testing.B) {
			dir := b.TempDir()
			writeFeatures(b, dir, files)
			content, err := os.ReadFile(filepath.Join(dir, "shop0.feature"))
			if err != nil {
				b.Fatal(err)
			}
			text := string(content)
			whole := command{dir: dir, args: bddup(b, "check", "--mode", "static"), status: 1}.run(b, nil)

			args, uri, start := bddup(b, "lsp"), lsptest.URI(dir, "shop0.feature"), time.Now()
			e := lsptest.Start(b, exec.Command(args[0], args[1:]...))
			e.Initialize(dir)
			e.Open(uri, text)
			opening := time.Since(start)

			paragraphs := strings.SplitAfter(text, "\n\n")
			at := lsptest.Position{Line: strings.Count(strings.Join(paragraphs[:len(paragraphs)/2], ""), "\n")}
			var delays []time.Duration
			for b.Loop() {
				delays = append(delays, typeCopy(b, e, uri, at, strings.Replace(paragraphs[5], "case", "copy", 1))...)
			}
			slices.Sort(delays)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(opening.Seconds()/whole.wall.Seconds(), "opening/check")
			for name, share := range map[string]int{"median": 50, "p99": 99, "worst": 100} {
				b.ReportMetric(delays[(len(delays)-1)*share/100].Seconds()*1000, "ms/"+name)
			}
			b.ReportMetric(delays[len(delays)/2].Seconds()/whole.wall.Seconds(), "median/check")
			b.Logf("%d keys; check: %s", len(delays), whole)
		})
	}
}

func typeCopy(b *testing.B, e *lsptest.Editor, uri string, at lsptest.Position, text string) (delays []time.Duration) {
	b.Helper()
	end, resembled := at, false
	has := func(kind string) bool {
		return slices.ContainsFunc(e.Marks[uri], func(d lsptest.Diagnostic) bool {
			return d.Range.Start.Line == at.Line+1 && d.Code == kind
		})
	}
	e.Type(uri, at, "\n")
	for _, key := range text {
		start := time.Now()
		e.Type(uri, end, string(key))
		delays, resembled = append(delays, time.Since(start)), resembled || has("similar")
		pause := 40 * time.Millisecond
		if end.Character++; key == '\n' {
			end, pause = lsptest.Position{Line: end.Line + 1}, 1200*time.Millisecond
		}
		time.Sleep(pause - time.Since(start))
	}
	if !resembled || !has("identical") {
		b.Fatalf("the copy was similar on the way: %v; it is identical: %v", resembled, has("identical"))
	}
	e.Replace(uri, lsptest.Range{Start: at, End: lsptest.Position{Line: end.Line + 1}}, "")
	e.Marked(uri)
	return delays
}
