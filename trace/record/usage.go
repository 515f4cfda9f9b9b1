package record

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/wire"
)

func usageOf(l *wire.Line) trace.Usage {
	return trace.Usage{
		Known: l.Entered != nil, Opaque: l.Opaque, Entered: l.Entered, Files: l.Files, Variables: l.Variables,
	}
}

// noteBuild starts the basis of the set, and learns which earlier executions hold for it.
func (s *session) noteBuild() {
	b := trace.Basis{Outlines: map[string]trace.Outline{}, Toolchain: s.launch.Toolchain}
	for path, outline := range s.launch.Outlines {
		b.Outlines[tree.Relative(s.Dir, path)] = outline
	}
	if len(b.Outlines) > 0 || s.runner.Sees.Has(runner.Outlines) {
		b.Between = trace.Usage{Known: true, Opaque: s.launch.Opaque, Files: s.inputs(s.launch.Embedded)}
	}
	if s.Key != nil {
		b.MapDigests(s.Key.Seal)
	}
	if s.set.Basis = b; s.Earlier != nil {
		s.reusable = s.Earlier.Holding(&s.set.Basis)
	}
}

// noteOutlines adds those that a process has sent. If two modules have files of one name, no edit can be followed.
func (s *session) noteOutlines(proc *process) {
	sent, b := trace.Basis{Outlines: proc.outlines}, &s.set.Basis
	if b.Outlines == nil { // a survey has no basis
		return
	}
	if s.Key != nil {
		sent.MapDigests(s.Key.Seal)
	}
	for path, outline := range sent.Outlines {
		if other, known := b.Outlines[path]; !known {
			b.Outlines[path] = outline
		} else if !reflect.DeepEqual(other, outline) {
			b.Between.Opaque = true
		}
	}
}

// stillHolds asks again which earlier executions hold, if the outlines have come only with the list of scenarios.
func (s *session) stillHolds() bool {
	if len(s.reusable) == 0 || !s.runner.Sees.Has(runner.Outlines) {
		return true
	}
	s.reusable = s.Earlier.Holding(&s.set.Basis)
	return len(s.reusable) > 0
}

// noteBetween adds what a process has used outside its scenarios.
func (s *session) noteBetween(proc *process) {
	between := &s.set.Basis.Between
	if proc.done > 0 && len(proc.between) == 0 {
		*between = trace.Usage{}
	}
	for _, u := range proc.between {
		if u = s.usage(u, proc); s.Key != nil {
			u.MapDigests(s.Key.Seal)
		}
		*between = between.Union(u)
	}
}

// usage turns what a probe has sent into what is stored.
func (s *session) usage(sent trace.Usage, proc *process) trace.Usage {
	if !sent.Known || len(proc.unprobed) > 0 {
		return trace.Usage{}
	}
	sent.Files = s.inputs(sent.Files)
	return sent
}

// ofMachine matches the files that say how this machine is doing, or who its neighbours are.
var ofMachine = regexp.MustCompile(`^/(proc|sys|dev)(/|$)|^/etc/(hosts|resolv\.conf|nsswitch\.conf)$`)

// inputs names paths from the project's folder, without those of the machine and the temporary ones.
func (s *session) inputs(paths []string) (names []string) {
	if len(paths) == 0 {
		return nil
	}
	roots := append([]string{cmp.Or(tree.Repository(s.Dir), s.Dir)}, s.launch.Roots...)
	within := func(path string, folders ...string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return tree.Within(path, folder) })
	}
	for _, path := range paths {
		if ofMachine.MatchString(path) || within(path, s.scratch) {
			continue
		}
		real := filepath.Join(tree.RealPath(filepath.Dir(path)), filepath.Base(path))
		if within(real, roots...) { // the suite may have come there through a link
			names = append(names, tree.Relative(s.Dir, real))
		} else if within(path, roots...) || !within(path, os.TempDir()) {
			names = append(names, tree.Relative(s.Dir, path))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
