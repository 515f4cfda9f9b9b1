package java

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// program is all that a JVM needs to run a method.
type program struct {
	Unit    json.RawMessage `json:"unit"`
	Classes json.RawMessage `json:"classes,omitempty"`
}

type prepared struct {
	*language
	program program
	method  method
}

func (p *prepared) Branches() []subject.Branch { return p.method.Branches }

// maxDeaths bounds the time lost on a method that gets stuck on most inputs.
const maxDeaths = 4

func (p *prepared) Run(ctx context.Context, inputs []subject.Input, mode subject.Mode) ([]subject.Outcome, error) {
	type outcome struct {
		subject.Outcome
		Branches []int
	}
	all := make([]subject.Outcome, 0, len(inputs))
	for deaths := 0; len(all) < len(inputs); deaths++ {
		if deaths >= maxDeaths {
			all = append(all, subject.Outcome{Status: subject.TimedOut, Detail: "not run, as earlier inputs got stuck or crashed"})
			continue
		}
		r := request{Verb: "run", Programs: []program{p.program}, Inputs: inputs[len(all):], Mode: mode}
		outcomes, _, err := ask[outcome](ctx, p.pool, r)
		for _, o := range outcomes {
			o.Covered = o.Branches
			all = append(all, o.Outcome)
		}
		died, dead := errors.AsType[*death](err)
		_, refused := errors.AsType[*subject.Unrunnable](err)
		switch {
		case err != nil && !dead && !refused:
			return nil, err
		case len(all) == len(inputs):
		case dead && died.stuck:
			all = append(all, subject.Outcome{Status: subject.TimedOut, Detail: err.Error()})
		case err != nil:
			all = append(all, subject.Outcome{Status: subject.Crashed, Detail: err.Error()})
		}
	}
	return all, nil
}

func (p *prepared) Explore(ctx context.Context) (subject.Search, error) {
	return search(ctx, p.pool, request{Programs: []program{p.program}})
}

// search returns what was found, also if an input ended the search early.
func search(ctx context.Context, p *pool, r request) (subject.Search, error) {
	r.Verb = "search"
	inputs, end, err := ask[subject.Input](ctx, p, r)
	if why, ok := errors.AsType[*subject.Unrunnable](asUnrunnable(err)); ok {
		return subject.Search{Inputs: inputs, Blind: "the search for inputs ended early: " + why.Detail}, nil
	}
	end.Inputs = inputs
	return end, err
}
