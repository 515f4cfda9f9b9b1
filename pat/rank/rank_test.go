package rank

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

func scenario(family int, steps ...trace.Step) Scenario {
	for i := range steps {
		steps[i].Role, steps[i].Phase = trace.Own, "when"
	}
	return Scenario{Written: &gherkin.Scenario{}, Trace: &trace.Scenario{Steps: steps}, Family: family}
}

func sending(family int, method, route string, status int) Scenario {
	return scenario(family, trace.Step{Requests: []trace.Request{{Method: method, Route: route, Status: status}}})
}

func TestTheIndexFindsWhatTryingAllDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var all []Scenario
	for i := range 3000 {
		e := trace.Event{Kind: trace.KindCall, Name: fmt.Sprint("Call", i%7)}
		for range 8 { // a few branches are common, and most are rare
			e.Branches = append(e.Branches, fmt.Sprint("b", random.IntN(1+random.IntN(400))))
		}
		if i >= 2900 {
			e = all[random.IntN(2900)].Trace.Steps[0].Events[0]
			e.Branches = append([]string{"b0"}, e.Branches[1:]...)
		}
		all = append(all, scenario(i, trace.Step{Events: []trace.Event{e}}))
	}
	x := New(all)
	nearest := x.Nearest(1)
	for i := 2900; i < len(all); i++ {
		if want := x.All(i)[0]; nearest[i][0].Score() != want.Score() {
			t.Errorf("scenario %d: got %+v, want %+v", i, nearest[i][0], want)
		}
	}
}

func TestRequestsAreComparedByMethodRouteAndStatus(t *testing.T) {
	x := New([]Scenario{
		sending(0, "POST", "/accounts/{}/withdrawals", 201), sending(1, "POST", "/accounts/ann/withdrawals", 201),
		sending(2, "POST", "/accounts/{}/withdrawals", 409), sending(3, "POST", "/accounts/{}/deposits", 201),
		sending(4, "GET", "/accounts/{}/withdrawals", 201),
	})
	for other, alike := range map[int]bool{1: true, 2: false, 3: false, 4: false} {
		if m := x.Compare(0, other); m.Score() >= Threshold != alike || m.Score() != x.Compare(other, 0).Score() {
			t.Errorf("%+v", m)
		}
	}
}

func TestASegmentIsDataWhereManyStandAndFewUseIt(t *testing.T) {
	var all []Scenario
	for i := range manySegments {
		all = append(all, sending(0, "GET", fmt.Sprint("/config/name", i, "/mode?all"), 200),
			sending(0, "GET", "/config/global", 200), sending(0, "GET", fmt.Sprint("/top", i), 200))
	}
	got := generalRoutes(append(all, sending(0, "GET", "/top1/rare", 200), sending(0, "click", "By.id: a/b", 0)))
	for route, want := range map[string]string{
		"/config/name1/mode?all": "/config/{}/mode?all", "/config/global": "/config/global",
		"/top1": "/top1", "/top1/rare": "/top1/rare", "By.id: a/b": "",
	} {
		if got[route] != want {
			t.Errorf("%s: got %q, want %q", route, got[route], want)
		}
	}
}

func TestRowsOfOneOutlineAreNoNeighbours(t *testing.T) {
	nearest := New([]Scenario{sending(0, "GET", "/a", 200), sending(0, "GET", "/a", 200), sending(2, "GET", "/a", 200)}).Nearest(3)
	if len(nearest[0]) != 1 || nearest[0][0].Other != 2 || len(nearest[2]) != 2 {
		t.Errorf("%+v", nearest)
	}
}

func TestBranchesThatComeTogetherCountAndAreNamedOneByOne(t *testing.T) {
	taking := func(family int, branches ...string) Scenario {
		return scenario(family, trace.Step{Events: []trace.Event{{Kind: trace.KindCall, Name: "Pay", Branches: branches}}})
	}
	one := New([]Scenario{taking(0, "a", "x"), taking(1, "a")}).Account(0, 1)
	three := New([]Scenario{taking(0, "a", "x", "y", "z"), taking(1, "a")}).Account(0, 1)
	if fmt.Sprint(three.OwnBranches) != "[x y z]" || three.Within >= one.Within {
		t.Errorf("three branches of its own give %+v, and one gives %+v", three, one)
	}
}
