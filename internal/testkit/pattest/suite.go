package pattest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bddup/bddup/trace"
)

// A Shape gives the steps of scenario i, each as a number from which all that it
// does follows. The first three are actions, and the others read and check.
type Shape func(i uint64) []uint64

// Distinct scenarios share no step, but one in 200 is a copy of the one before
// it, and one in 200 lacks only that one's last step.
func Distinct(i uint64) []uint64 {
	switch i % 200 {
	case 99:
		return Distinct(i - 1)
	case 199:
		return Distinct(i - 1)[:4]
	}
	return []uint64{8 * i, 8*i + 1, 8*i + 2, 8*i + 3, 8*i + 4}
}

// Prefix scenarios share all steps but the last, so four fifths of their calls.
func Prefix(i uint64) []uint64 { return []uint64{0, 1, 2, 3, 4 + i} }

// Equal scenarios share all steps.
func Equal(uint64) []uint64 { return []uint64{0, 1, 2, 3, 4} }

// Nested scenarios are as Prefix, but every other one stops after 1 to 4 steps,
// and so lies within all the longer ones.
func Nested(i uint64) []uint64 {
	if i%2 == 0 {
		return Prefix(i)
	}
	return Prefix(i)[:1+i/2%4]
}

// Suite returns the first looks at n scenarios, 50 to a file. One of five steps makes
// 100 calls on average, within 10 calls from glue with 8 branches each, and 2 checks.
func Suite(shape Shape, n int) *trace.Set {
	g := newGenerator()
	set := &trace.Set{Runner: "godog", Scenarios: make([]trace.Scenario, n)}
	set.Sources.Files = map[string]string{"shop/shop.go": digest(0)}
	for i := range set.Scenarios {
		s := &set.Scenarios[i]
		*s = trace.Scenario{
			File: fmt.Sprintf("features/shop%04d.feature", i/50), Line: 3 + 7*(i%50), Name: fmt.Sprint("A customer fills cart ", i),
			Suite: "TestFeatures", Look: 1, Status: trace.Passed, Duration: time.Duration(1e6 + i), Context: digest(1),
			Steps: []trace.Step{g.hook()},
		}
		for at, seed := range shape(uint64(i)) {
			step := g.step(at, seed)
			step.Line = s.Line + 1 + at
			s.Steps = append(s.Steps, step)
		}
		addNoise(s)
	}
	return set
}

// LookAgain adds a second look at each of the executions.
func LookAgain(set *trace.Set, executions []trace.Scenario) {
	for _, s := range executions {
		s.Look, s.Steps = 2, slices.Clone(s.Steps)
		addNoise(&s)
		set.Scenarios = append(set.Scenarios, s)
	}
}

// addNoise has the first step return something new in each execution, as a random id is.
func addNoise(s *trace.Scenario) {
	step := &s.Steps[1]
	step.Events = slices.Clone(step.Events)
	step.Events[0].Outputs = []trace.Output{{Name: "0", Digest: digest(uint64(s.Duration)<<3 + uint64(s.Look))}}
}

func digest(n uint64) string {
	random := rand.NewPCG(n, 1)
	return fmt.Sprintf("%016x%08x", random.Uint64(), uint32(random.Uint64()))
}

type generator struct {
	functions []*trace.Function
	names     []string
	// paths has the 16 ways through each function.
	paths [][16][]string
}

func newGenerator() *generator {
	g := &generator{paths: make([][16][]string, 200)}
	for i := range g.paths {
		f := &trace.Function{Type: fmt.Sprint("example.com/shop.Part", i/10), Name: fmt.Sprint("Do", i), Params: "string, int", Results: "error"}
		g.functions, g.names = append(g.functions, f), append(g.names, f.Type+"."+f.Name)
		for way := range g.paths[i] {
			for fork := range 8 {
				g.paths[i][way] = append(g.paths[i][way], fmt.Sprintf("shop/part%d.go:%d:2", i/10, 100+i%10*20+2*fork+way>>fork&1))
			}
		}
	}
	return g
}

func (g *generator) hook() trace.Step {
	return trace.Step{Role: trace.Hook, Calls: []trace.Call{{Function: g.functions[0]}}, Events: []trace.Event{{
		Kind: trace.KindCall, Name: g.names[0], Input: digest(2), Branches: g.paths[0][0],
		Outputs: []trace.Output{{Name: "0", Digest: digest(3)}},
	}}}
}

func (g *generator) step(at int, seed uint64) trace.Step {
	random := rand.New(rand.NewPCG(seed, 2))
	step := trace.Step{
		Role: trace.Own, Keyword: "When", Phase: "when", Definition: digest(random.Uint64()),
		Text: fmt.Sprintf("the customer puts %d of item %d into the cart", 1+random.IntN(9), seed),
	}
	n := 1 + 2*at // n numbers the step's first event
	if at >= 3 {
		step.Keyword, step.Phase, step.Text = "Then", "then", fmt.Sprintf("the cart shows item %d", seed)
		n = 7 + 3*(at-3)
	}
	for range 2 {
		f := random.IntN(len(g.functions))
		step.Calls = append(step.Calls, trace.Call{Function: g.functions[f]})
		for range random.IntN(19) {
			step.Calls = append(step.Calls, trace.Call{Function: g.functions[random.IntN(len(g.functions))], Depth: 1})
		}
		step.Events = append(step.Events, trace.Event{
			Kind: trace.KindCall, Name: g.names[f], Input: digest(random.Uint64()), From: []trace.Ref{{Event: 0}},
			Branches: g.paths[f][random.IntN(16)],
			Outputs:  []trace.Output{{Name: "0", Digest: digest(random.Uint64())}},
		})
	}
	if at >= 3 {
		step.Events = append(step.Events, trace.Event{
			Kind: trace.KindCheck, Name: "Total() == _", Input: digest(random.Uint64()), From: []trace.Ref{{Event: n + 1}}, Outputs: step.Events[1].Outputs,
		})
	}
	return step
}
