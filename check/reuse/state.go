package reuse

import (
	"slices"
	"strings"

	"github.com/bddup/bddup/trace"
)

// groups are scenarios that must run together, as a union-find forest.
type groups map[site]site

func (g groups) root(at site) site {
	if _, known := g[at]; !known {
		g[at] = at
	}
	for g[at] != at {
		g[at], at = g[g[at]], g[g[at]]
	}
	return at
}

func (g groups) join(a, b site) { g[g.root(a)] = g.root(b) }

func (g groups) all() map[site][]site {
	members := map[site][]site{}
	for at := range g {
		members[g.root(at)] = append(members[g.root(at)], at)
	}
	return members
}

// variable is what the scenarios do with one that outlives them.
type variable struct {
	users []site
	// changed is set if any may change it, and inherited if any uses it without resetting it.
	changed, inherited bool
}

// links joins the scenarios that must run together. Within the edited features, any state counts.
func (c *change) links(scenarios []trace.Scenario, outlines map[string]trace.Outline) groups {
	joined := linkByState(scenarios, outlines, c.beyondFeatures)
	if c.beyondFeatures || len(c.features) == 0 {
		return joined
	}
	edited := slices.DeleteFunc(slices.Clone(scenarios), func(s trace.Scenario) bool { return !c.features[s.File] })
	near := linkByState(edited, outlines, true)
	for at := range near {
		joined.join(at, near.root(at))
	}
	return joined
}

// linkByState joins the scenarios that can hand each other state through a variable.
// Objects, and what glue changes, count only if all is set, since glue mostly resets those in ways that do not show.
func linkByState(scenarios []trace.Scenario, outlines map[string]trace.Outline, all bool) groups {
	bodies := map[int][]user{}
	for _, outline := range outlines {
		for _, body := range outline.Bodies {
			if len(body.Reads)+len(body.Changes)+len(body.Resets) > 0 {
				bodies[body.ID] = append(bodies[body.ID], user{body, all || !outline.Glue})
			}
		}
	}
	variables := map[string]*variable{}
	for i := range scenarios {
		for name, u := range usesOf(&scenarios[i], bodies) {
			if variables[name] == nil {
				variables[name] = &variable{}
			}
			v := variables[name]
			v.users = append(v.users, siteOf(&scenarios[i]))
			v.changed, v.inherited = v.changed || u.changes, v.inherited || !u.resets
		}
	}
	g := groups{}
	for name, v := range variables {
		if !all && strings.HasPrefix(name, trace.Objects) {
			continue
		}
		for i := 0; v.changed && v.inherited && i < len(v.users); i++ {
			g.join(v.users[i], v.users[0])
		}
	}
	return g
}

// user is a function that names variables. Its changes count if that is set.
type user struct {
	trace.Body
	counts bool
}

type use struct{ changes, resets bool }

func usesOf(s *trace.Scenario, bodies map[int][]user) map[string]use {
	uses := map[string]use{}
	for _, id := range s.Used.Entered {
		for _, body := range bodies[id] {
			for _, name := range body.Reads {
				if _, known := uses[name]; !known {
					uses[name] = use{}
				}
			}
			for _, name := range body.Changes {
				uses[name] = use{uses[name].changes || body.counts, uses[name].resets}
			}
			for _, name := range body.Resets {
				uses[name] = use{uses[name].changes || body.counts, true}
			}
		}
	}
	return uses
}
