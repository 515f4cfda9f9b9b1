package record

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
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
	if len(b.Outlines) > 0 {
		b.Between = trace.Usage{Known: true, Opaque: s.launch.Opaque, Files: s.ownFiles(s.launch.Embedded)}
	}
	if s.Key != nil {
		b.MapDigests(s.Key.Seal)
	}
	if s.set.Basis = b; s.Earlier != nil {
		s.reusable = s.Earlier.Holding(&s.set.Basis)
	}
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
	sent.Files = s.ownFiles(sent.Files)
	return sent
}

// ownFiles names, from the project's folder, the paths that lie in its repository or with its code.
func (s *session) ownFiles(paths []string) (names []string) {
	if len(paths) == 0 {
		return nil
	}
	roots := append([]string{cmp.Or(tree.Repository(s.Dir), s.Dir)}, s.launch.Roots...)
	isOwn := func(path string) bool {
		return slices.ContainsFunc(roots, func(root string) bool { return tree.Within(path, root) })
	}
	for _, path := range paths {
		if !isOwn(path) { // the suite may have come there through a link
			path = filepath.Join(tree.RealPath(filepath.Dir(path)), filepath.Base(path))
		}
		if isOwn(path) && !tree.Within(path, s.scratch) {
			names = append(names, tree.Relative(s.Dir, path))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
