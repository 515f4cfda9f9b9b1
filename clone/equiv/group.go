package equiv

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// group is the functions whose types are of the same classes.
type group struct {
	members []*member
	// shared are inputs for all of them, in the order of the first one's parameters.
	shared []subject.Input
	// digest names the types that decide the shared inputs.
	digest string
	// counterexamples are those of pairs that agreed on the shared inputs. They often part others too.
	counterexamples []subject.Input
}

// member is a function of a group.
type member struct {
	*subject.Function
	subject.Prepared
	group *group
	// orders are the ways in which it can take a shared input, the plainest first.
	orders [][]int
	// digests has, by order, a digest of its outcome for each shared input.
	digests [][]fingerprint
	explore func() (subject.Search, error)

	mu       sync.Mutex
	outcomes map[string]subject.Outcome
	// repeated has the inputs that were run a second time, with what came of that.
	repeated map[string]subject.Outcome
	// findings are those of its trials with earlier members.
	findings map[*member]Finding
}

// group drops textual twins, and returns the groups that hold a pair.
func (s *search) group(functions []*subject.Function) (groups []*group) {
	bySignature, twins := map[string]*group{}, map[string]*subject.Function{}
	var kept []*subject.Function
	for _, f := range functions {
		if first := twins[signature(f)+f.Normal]; first != nil && s.dropsTwins && !s.Twins {
			s.leaveOut(f, "textual twin", "of %s at %s:%d; --twins compares them", first.Name, first.File, first.Line)
			continue
		}
		twins[signature(f)+f.Normal], kept = f, append(kept, f)
	}
	for _, f := range withInstances(kept) {
		g := bySignature[signature(f)]
		if g == nil {
			g = &group{}
			bySignature[signature(f)], groups = g, append(groups, g)
		}
		g.members = append(g.members, &member{
			Function: f, group: g, findings: map[*member]Finding{},
			outcomes: map[string]subject.Outcome{}, repeated: map[string]subject.Outcome{},
		})
	}
	groups = slices.DeleteFunc(groups, func(g *group) bool {
		return len(g.members) == 1 || !slices.ContainsFunc(g.members, func(m *member) bool { return m.Generic == nil })
	})
	grouped := map[*subject.Function]bool{}
	for _, g := range groups {
		g.addTo(grouped)
	}
	for _, f := range kept {
		if !grouped[f] {
			s.leaveOut(f, "no partner", "no other function has its signature")
		}
	}
	s.result.funnel.add(len(functions), len(grouped), len(groups))
	return groups
}

func signature(f *subject.Function) string {
	return fmt.Sprintf("%q %q", f.Result.Class, slices.Sorted(slices.Values(classesOf(f))))
}

func withInstances(functions []*subject.Function) (all []*subject.Function) {
	for _, f := range functions {
		all = append(append(all, f), f.Instances...)
	}
	return all
}

// addTo adds the members to a set, in which a generic function counts once.
func (g *group) addTo(set map[*subject.Function]bool) {
	for _, m := range g.members {
		set[m.Declared()] = true
	}
}

// share gives a group its shared inputs.
func (s *search) share(g *group) {
	first := g.members[0].Function
	g.shared, g.digest = s.Shared(first), fmt.Sprint(first.Params)
	for _, m := range g.members {
		if m.orders = orders(classesOf(first), classesOf(m.Function)); !s.anyOrder {
			m.orders = m.orders[:1]
		}
		m.digests = make([][]fingerprint, len(m.orders))
	}
}

func classesOf(f *subject.Function) []string {
	classes := make([]string, len(f.Params))
	for i, p := range f.Params {
		classes[i] = p.Class
	}
	return classes
}

// maxOrders covers every order of four parameters of one class.
const maxOrders = 24

// orders lists the ways to give each parameter an argument of its class. The first
// keeps the arguments of each class in their order.
func orders(arguments, params []string) (all [][]int) {
	var extend func(order []int)
	extend = func(order []int) {
		if len(order) == len(params) {
			all = append(all, slices.Clone(order))
			return
		}
		for i, class := range arguments {
			if class == params[len(order)] && !slices.Contains(order, i) && len(all) < maxOrders {
				extend(append(order, i))
			}
		}
	}
	extend(nil)
	return all
}

// start compiles a member and runs it on the shared inputs. If that fails, it is left out.
func (s *search) start(ctx context.Context, m *member) error {
	prepared, err := s.Prepare(ctx, m.Function)
	if why, ok := errors.AsType[*subject.Unrunnable](err); ok {
		s.leaveOut(m.Function, why.Kind, "%s", why.Detail)
		return nil
	} else if err != nil {
		return err
	}
	m.Prepared, m.explore = prepared, sync.OnceValues(func() (subject.Search, error) { return prepared.Explore(ctx) })
	digests, err := m.sharedDigests(ctx, 0)
	if err != nil {
		return err
	}
	const repeats = 6
	var again []subject.Input
	var want []fingerprint
	for i, digest := range slices.Backward(digests) {
		if digest != noEvidence && len(again) < repeats {
			again, want = append(again, m.group.shared[i].Reordered(m.orders[0])), append(want, digest)
		}
	}
	outcomes, err := m.Run(ctx, again, subject.Mode{})
	for i, o := range outcomes {
		if digest := digestOf(o, m.orders[0]); digest != want[i] && digest != noEvidence {
			s.leaveOut(m.Function, "not deterministic", "it gave two results for %s", again[i].String())
			m.Prepared = nil
			break
		}
	}
	return err
}

// sharedDigests is called for one member by one job at a time.
func (m *member) sharedDigests(ctx context.Context, order int) ([]fingerprint, error) {
	if m.digests[order] == nil {
		outcomes, err := m.outcomesOf(ctx, m.group.shared, m.orders[order])
		if err != nil {
			return nil, err
		}
		for _, o := range outcomes {
			m.digests[order] = append(m.digests[order], digestOf(o, m.orders[order]))
		}
	}
	return m.digests[order], nil
}

// outcomesOf runs the inputs that the member has not seen yet.
func (m *member) outcomesOf(ctx context.Context, inputs []subject.Input, order []int) ([]subject.Outcome, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	keys := make([]string, len(inputs))
	var fresh []subject.Input
	for i, in := range inputs {
		in = in.Reordered(order)
		keys[i] = in.String()
		if _, seen := m.outcomes[keys[i]]; !seen {
			fresh = append(fresh, in)
		}
	}
	if len(fresh) > 0 {
		outcomes, err := m.Run(ctx, fresh, subject.Mode{})
		if err != nil {
			return nil, err
		}
		for i, o := range outcomes {
			m.outcomes[fresh[i].String()] = o
		}
	}
	outcomes := make([]subject.Outcome, len(inputs))
	for i, key := range keys {
		outcomes[i] = m.outcomes[key]
	}
	return outcomes, nil
}

// repeat runs an input once more, on its own.
func (m *member) repeat(ctx context.Context, in subject.Input) (subject.Outcome, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	key := in.String()
	if _, done := m.repeated[key]; !done {
		outcomes, err := m.Run(ctx, []subject.Input{in}, subject.Mode{Patient: true})
		if err != nil {
			return subject.Outcome{}, err
		}
		m.repeated[key] = outcomes[0]
	}
	return m.repeated[key], nil
}

// candidate is a pair, with the orders in which b agrees with a on the shared inputs.
// If there is none, it has the plainest.
type candidate struct {
	a, b   *member
	orders [][]int
	agree  bool
	rate   float64
	// rated has them run on each other's inputs even if they are known to differ.
	rated bool
}

// screen compares two members by their digests.
func (s *search) screen(ctx context.Context, a, b *member) (candidate, error) {
	c := candidate{a: a, b: b}
	for i, order := range b.orders {
		// Two versions of one function are called alike, so another order is no excuse.
		if i > 0 && a.Name == b.Name && slices.Equal(classesOf(a.Function), classesOf(b.Function)) {
			break
		}
		digests, err := b.sharedDigests(ctx, i)
		if err != nil {
			return c, err
		}
		same, compared := 0, 0
		for j, digest := range digests {
			if other := a.digests[0][j]; digest != noEvidence && other != noEvidence {
				if compared++; digest == other {
					same++
				}
			}
		}
		if i == 0 {
			c.rate = percent(same, compared)
		}
		if same == compared && (i == 0 || compared > 0) {
			c.orders, c.agree = append(c.orders, between(a.orders[0], order)), true
		}
	}
	if !c.agree {
		c.orders = [][]int{between(a.orders[0], b.orders[0])}
	}
	return c, nil
}

// between turns the orders in which a and b take a shared input into that in which b takes a's.
func between(a, b []int) []int {
	order := make([]int, len(b))
	for i, argument := range b {
		order[i] = slices.Index(a, argument)
	}
	return order
}
