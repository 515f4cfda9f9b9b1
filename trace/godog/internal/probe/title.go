package probe

import "strconv"

// Among events, a title or a tag is a value like any other. But scenarios with the same
// steps may differ if glue reads them, so what was read is part of the scenario's context.

// Part is a part of a scenario besides its steps' definitions and arguments.
type Part uint32

// The parts.
const (
	Title   Part = 1 << iota // its name and its file
	Tags                     // its tags
	Wording                  // the text of its steps
)

// Reads notes that code is about to read parts of the scenario.
func Reads(parts Part) {
	if s := running(); s != nil {
		mu.Lock()
		defer mu.Unlock()
		s.read |= parts
	}
}

// NamesTest notes that code has asked a test for its name, which holds the scenario's title.
func NamesTest() {
	s := running()
	if s == nil {
		return
	}
	Reads(Title)
	(&Frame{follower: s.glue}).guard(func() {
		s.glue.record(&event{Kind: "library", Name: "the name of the test"}, word(s.plan.Name))
	})
}

// context digests the glue, and the parts of the scenario that it has read. The caller holds mu.
func (s *scenario) context() string {
	if s.plan == nil {
		return ""
	}
	parts := []string{s.plan.glue, strconv.Itoa(int(s.read))}
	if s.read&Title != 0 {
		parts = append(parts, s.plan.Name, s.plan.URI)
	}
	if s.read&Tags != 0 {
		parts = append(parts, digestOf(s.plan.Tags...).String())
	}
	if s.read&Wording != 0 {
		parts = append(parts, s.plan.texts...)
	}
	return digestOf(parts...).String()
}

// soFar digests the context and the steps up to the present one, which decide glue's state.
func (s *scenario) soFar() string {
	mu.Lock()
	defer mu.Unlock()
	parts := []string{s.context()}
	for _, seg := range s.segments {
		parts = append(parts, seg.Definition)
	}
	return digestOf(parts...).String()
}
