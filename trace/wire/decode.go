package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/bddup/bddup/trace"
)

// Decode reads one line.
func Decode(text []byte) (*Line, error) {
	l := new(Line)
	d := json.NewDecoder(bytes.NewReader(text))
	d.DisallowUnknownFields()
	if err := d.Decode(l); err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text[d.InputOffset():])) > 0 {
		return nil, errors.New("text follows its end")
	}
	return l, l.validate()
}

// need returns an error unless a field is there.
func need(there bool, what, field string) error {
	if there {
		return nil
	}
	return fmt.Errorf("%s lacks %s", what, field)
}

func oneOf[T ~string](what string, value T, known ...T) error {
	if slices.Contains(known, value) {
		return nil
	}
	return fmt.Errorf("%.40q is no known %s", value, what)
}

func (l *Line) validate() error {
	has := func(there bool, field string) error { return need(there, l.Ev, field) }
	switch l.Ev {
	case "start":
		if l.Version != Version {
			return fmt.Errorf("it has version %d, not %d", l.Version, Version)
		}
		return cmp.Or(has(l.ID != nil, "id"), has(l.PID != 0, "pid"), has(l.Time != 0, "time"), has(l.Dir != "", "dir"))
	case "warning", "problem":
		return has(l.Text != "", "text")
	case "replay":
		return has(len(l.Command) > 0, "command")
	case "suite":
		return cmp.Or(has(l.Scenarios != nil, "scenarios"), each(l.Scenarios, (*Scenario).validate))
	case "function":
		return cmp.Or(has(l.ID != nil, "id"), has(l.Function != nil && l.Function.Name != "", "a function's name"))
	case "block":
		return cmp.Or(has(l.ID != nil, "id"), has(l.Block != nil && l.Block.At != "", "a block's at"))
	case "begin":
		return l.Scenario.validate()
	case "step":
		return l.Step.validate()
	case "end":
		return cmp.Or(oneOf("status", l.Status, trace.Statuses...),
			has(l.Context != "", "context"), has(l.Time != 0, "time"), has(l.Nanoseconds != nil, "nanoseconds"))
	case "calls":
		return cmp.Or(has(l.Time != 0, "time"), has(l.Calls != "", "calls"))
	case "definitions":
		return cmp.Or(has(l.Definitions != nil, "definitions"), each(l.Definitions, (*Definition).validate),
			each(l.Uses, Use.validate))
	case "outlines":
		return has(l.Outlines != nil, "outlines")
	case "ready", "between":
		return nil
	case "done":
		return has(l.Job > 0, "job")
	case "exit":
		return has(l.Time != 0, "time")
	}
	return oneOf("kind of line", l.Ev)
}

func each[T any](items []T, validate func(T) error) error {
	for _, item := range items {
		if err := validate(item); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scenario) validate() error {
	if s == nil {
		return errors.New("it lacks a scenario")
	}
	return cmp.Or(need(s.Dir != "", "a scenario", "dir"), need(s.URI != "", "a scenario", "uri"),
		need(s.Line > 0, "a scenario", "line"))
}

func (s *Step) validate() error {
	if s == nil {
		return errors.New("it lacks a step")
	}
	var gap error
	if s.Gap != nil {
		gap = cmp.Or(oneOf("reason for a gap", s.Gap.Reason, trace.Unfollowed, trace.Unread, trace.Cut, trace.NoProbes),
			need(s.Gap.Detail != "", "a gap", "detail"))
	}
	isHook := s.Role == trace.Hook || s.Role == trace.After
	return cmp.Or(oneOf("role", s.Role, trace.Roles...), need(s.Time != 0, "a step", "time"),
		need(isHook || s.Definition != "", "a step", "definition"), need(s.Count >= 0, "a step", "a count of 0 or more"),
		gap, each(s.Events, (*Event).validate),
		each(s.Requests, (*Request).validate))
}

func (e *Event) validate() error {
	if e == nil {
		return errors.New("an event is null")
	}
	return cmp.Or(oneOf("kind of event", e.Kind, trace.Kinds...),
		need(e.Name != "", "an event", "name"), need(e.Input != "", "an event", "input"))
}
