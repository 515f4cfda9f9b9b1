package mutation

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/store/sources"
)

// fingerprints are digests of all that an outcome can depend on, as far as files show it.
type fingerprints struct {
	// inputs covers what can affect any outcome, and whole also the bodies and scenarios below.
	inputs, whole string
	bodies        map[int]string
	// scenarios has a key for each case, which does not depend on its line.
	scenarios []string
	// outlines are by path from the project's folder.
	outlines map[string]trace.Outline
	// current reports whether the files are still as they were.
	current func(context.Context) bool
}

func takeFingerprints(ctx context.Context, o Options, launch *runner.Launch, cases []record.Case) *fingerprints {
	f := &fingerprints{bodies: map[int]string{}, outlines: map[string]trace.Outline{}}
	for _, path := range slices.Sorted(maps.Keys(launch.Outlines)) {
		f.outlines[tree.Relative(o.Run.Dir, path)] = launch.Outlines[path]
		for _, body := range launch.Outlines[path].Bodies {
			f.bodies[body.ID] += body.Digest
		}
	}
	features := map[string]bool{}
	for _, c := range cases {
		features[c.File] = true
	}
	known := slices.Concat(slices.Collect(maps.Keys(features)), slices.Collect(maps.Keys(f.outlines)))
	sums := sumFiles(ctx, o, launch.Roots, known)
	inputs := []string{programVersion(), fmt.Sprintf("%q %q %q %t", o.Run.Command, o.Run.API, o.Run.Glue, o.Unconfined)}
	for _, file := range slices.Sorted(maps.Keys(sums)) {
		if outline, ok := f.outlines[file]; ok {
			inputs = append(inputs, file, outline.Rest)
		} else if !features[file] {
			inputs = append(inputs, file, sums[file])
		}
	}
	f.inputs, f.scenarios = cache.Key(inputs...), scenarioKeys(o.Run.Dir, cases, sums)
	f.whole = cache.Key(append([]string{f.inputs, fmt.Sprint(sums)}, f.scenarios...)...)
	f.current = func(ctx context.Context) bool { return maps.Equal(sums, sumFiles(ctx, o, launch.Roots, known)) }
	return f
}

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}

// sumFiles digests the project's sources and some more files, by path from its folder.
func sumFiles(ctx context.Context, o Options, roots, more []string) map[string]string {
	sums, results := map[string]string{}, ""
	if o.Results != "" {
		results, _ = filepath.Abs(o.Results) // without it, results only look stale
		results = tree.RealPath(results)
	}
	project := sources.Project{Dir: o.Run.Dir, Runners: o.Run.Runners}
	for _, file := range append(project.Files(context.WithoutCancel(ctx), roots), more...) {
		if path := filepath.Join(o.Run.Dir, file); filepath.Dir(path) != results || !isResults(path) {
			sums[file] = tree.Sum(path)
		}
	}
	return sums
}

// scenarioKeys gives a scenario that cannot be found in its file a key that any edit of the file changes.
func scenarioKeys(dir string, cases []record.Case, sums map[string]string) (keys []string) {
	contents, read, count := map[Site]string{}, map[string]bool{}, map[string]int{}
	for _, c := range cases {
		if !read[c.File] {
			read[c.File] = true
			text, _ := os.ReadFile(filepath.Join(dir, c.File))
			parsed, _ := gherkin.Parse(c.File, text)
			for _, s := range parsed.Scenarios {
				content := fmt.Sprintf("%s %q %s", s.Key(), s.Tags, s.Language)
				for _, step := range s.Steps {
					content += " " + step.Keyword
				}
				contents[Site{File: c.File, Line: s.Line}] = content
			}
		}
		content, found := contents[c.Site]
		if !found {
			content = fmt.Sprint(sums[c.File], c.Line)
		}
		key := cache.Key(c.File, c.Name, c.Suite, c.Dir, content)
		count[key]++
		keys = append(keys, cache.Key(key, fmt.Sprint(count[key])))
	}
	return keys
}

// mutantKey stays the same if only other functions are edited.
func (f *fingerprints) mutantKey(id string, m runner.Mutant) string {
	for _, body := range f.outlines[m.File].Bodies {
		if body.From <= m.Line && m.Line <= body.To {
			m.Line -= body.From
			return cache.Key(fmt.Sprint(body.ID), body.Digest, m.Name(0))
		}
	}
	return cache.Key(id)
}
