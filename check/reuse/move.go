package reuse

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/bddup/bddup/trace"
)

// version is a function with one text.
type version struct {
	id     int
	digest string
}

// places gives the first line of each function.
func places(o trace.Outline) map[version]int {
	lines := map[version]int{}
	for _, body := range o.Bodies {
		lines[version{body.ID, body.Digest}] = body.From
	}
	return lines
}

// lost returns the functions that were edited or removed. It adds those that share lines and
// have moved apart, such as a method and its lambda, since a line does not tell whose branch it has.
func lost(before, now trace.Outline) (ids []int) {
	lines, kept := places(now), []trace.Body{}
	for _, body := range before.Bodies {
		if _, same := lines[version{body.ID, body.Digest}]; same {
			kept = append(kept, body)
		} else {
			ids = append(ids, body.ID)
		}
	}
	shift := func(b trace.Body) int { return lines[version{b.ID, b.Digest}] - b.From }
	for _, a := range kept {
		for i := 0; shift(a) != 0 && i < len(kept); i++ {
			if b := kept[i]; a.From <= b.To && b.From <= a.To && shift(a) != shift(b) {
				ids = append(ids, a.ID, b.ID)
			}
		}
	}
	return ids
}

// mover renames the branches of functions that an edit above them has moved, since a branch is known by its line.
type mover struct {
	// shifts has the functions that have moved, by file.
	shifts map[string][]shift
	names  map[string]string
}

type shift struct{ from, to, by int }

func newMover(before, now map[string]trace.Outline) *mover {
	m := &mover{map[string][]shift{}, map[string]string{}}
	for file, outline := range before {
		lines := places(now[file])
		for _, body := range outline.Bodies {
			if line, kept := lines[version{body.ID, body.Digest}]; kept && line != body.From {
				m.shifts[file] = append(m.shifts[file], shift{body.From, body.To, line - body.From})
			}
		}
	}
	return m
}

// move changes no slice that the scenario shares with another.
func (m *mover) move(s *trace.Scenario) {
	if len(m.shifts) == 0 {
		return
	}
	s.Steps = slices.Clone(s.Steps)
	for i := range s.Steps {
		events := slices.Clone(s.Steps[i].Events)
		for j := range events {
			events[j].Branches, events[j].Incidental = m.moved(events[j].Branches), m.moved(events[j].Incidental)
		}
		s.Steps[i].Events = events
	}
}

func (m *mover) moved(branches []string) []string {
	if !slices.ContainsFunc(branches, func(branch string) bool { return m.name(branch) != branch }) {
		return branches
	}
	renamed := make([]string, len(branches))
	for i, branch := range branches {
		renamed[i] = m.name(branch)
	}
	slices.Sort(renamed)
	return renamed
}

// branchName has a column after the line, or a method and a number.
var branchName = regexp.MustCompile(`^(.*):(\d+)((?::\d+(?::else)?| \(.*\))=?)$`)

func (m *mover) name(branch string) string {
	name, known := m.names[branch]
	if known {
		return name
	}
	name = branch
	if parts := branchName.FindStringSubmatch(branch); parts != nil {
		line, _ := strconv.Atoi(parts[2]) // a number that is too large lies in no function
		for _, s := range m.shifts[parts[1]] {
			if s.from <= line && line <= s.to {
				name = parts[1] + ":" + strconv.Itoa(line+s.by) + parts[3]
			}
		}
	}
	m.names[branch] = name
	return name
}
