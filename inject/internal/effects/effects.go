// Package effects reads from a project's source what a step may read and write.
//
// It shares nothing with the tracers, so that labels do not depend on the detector
// that they test. It errs towards "anything": a step is harmless only if all the
// code that it can reach is the project's own or on a short list of pure functions.
// It does not see that two fields may hold one map, nor what reflection does.
package effects

import (
	"slices"

	"github.com/bddup/bddup/glue"
)

// A place is a field or variable of any object, or one entry of it.
type place struct {
	name string
	// param is the number, from 1, of the handler's parameter that is the key.
	param int
}

// A summary is what one function does by itself.
type summary struct {
	reads, writes []place
	calls         []*summary
	// readsAll is for whole objects that are copied or compared.
	unknown, readsAll bool
	// data are the numbers of the parameters that are more than a key or a word in a message.
	data map[int]bool
}

// A Program holds the summaries of a project's step handlers.
type Program struct {
	handlers map[*glue.Definition]*summary
	// scratch are variables that every function sets before it reads them.
	scratch map[string]bool
}

// An Effect is what one step may do.
type Effect struct {
	unknown, readsAll bool
	reads, writes     []entry
}

type entry struct {
	name, key string
	keyed     bool
}

// Of returns the effect of a step. That of a step whose code is not known is anything.
func (p *Program) Of(call glue.Call) Effect {
	top := p.handlers[call.Definition]
	if top == nil {
		return Effect{unknown: true}
	}
	var e Effect
	seen := map[*summary]bool{}
	var visit func(s *summary, keys []glue.Arg)
	visit = func(s *summary, keys []glue.Arg) {
		e.unknown, e.readsAll = e.unknown || s.unknown, e.readsAll || s.readsAll
		e.reads, e.writes = p.add(e.reads, s.reads, keys), p.add(e.writes, s.writes, keys)
		for _, callee := range s.calls {
			if !seen[callee] {
				seen[callee] = true
				visit(callee, nil)
			}
		}
	}
	visit(top, call.Args)
	return e
}

func (p *Program) add(entries []entry, places []place, keys []glue.Arg) []entry {
	for _, pl := range places {
		if pl.param > 0 && pl.param <= len(keys) {
			entries = append(entries, entry{pl.name, keys[pl.param-1].Text, true})
		} else if !p.scratch[pl.name] {
			entries = append(entries, entry{name: pl.name})
		}
	}
	return entries
}

// IsData reports whether a step's argument is known to be more than the name of something in the glue.
func (p *Program) IsData(call glue.Call, arg int) bool {
	s := p.handlers[call.Definition]
	return s != nil && s.data[arg+1]
}

// ReadOnly reports whether the step changes nothing that another could see.
func (e Effect) ReadOnly() bool { return !e.unknown && len(e.writes) == 0 }

// Independent reports whether two steps do the same in either order.
func Independent(a, b Effect) bool {
	return !a.unknown && !b.unknown && !a.disturbs(b) && !b.disturbs(a)
}

func (e Effect) disturbs(other Effect) bool {
	for _, w := range e.writes {
		for _, t := range slices.Concat(other.reads, other.writes) {
			if w.name == t.name && (!w.keyed || !t.keyed || w.key == t.key) {
				return true
			}
		}
	}
	return other.readsAll && len(e.writes) > 0
}
