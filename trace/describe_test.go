package trace

import (
	"strings"
	"testing"
)

var descriptions = []struct {
	kind       Kind
	name, want string
}{
	{KindCheck, "Loans() == _", "check that the result of Loans equals a given value"},
	{KindCheck, "Borrow().1 != nil", "check that result 2 of Borrow is not nil"},
	{KindCheck, "not Return().Suspended", "check that Suspended of Return is false"},
	{KindCheck, "not (borrow().0.refusal is null)", "check that refusal of borrow is not null"},
	{KindCheck, "again(again(Held())) equals _", "check that the result of Held equals a given value"},
	{
		KindCheck, "len(convert(convert(Hits()))) != _",
		"check that the length of the result of Hits differs from a given value",
	},
	{
		KindCheck, "argument(url != _().decided, _).LastJSON[_] == _",
		"check that an element of LastJSON equals a given value",
	},
	{KindCheck, "POST().reply.StatusCode > _", "check that the status of the POST request is more than a given value"},
	{
		KindCheck, "not strings.Contains(run().stdout, _)",
		"check that the output of the command does not contain a given value",
	},
	{KindCheck, "json(read the reply()) is []interface {}", "check that the JSON in the reply has the expected type"},
	{KindCheck, "passes(Values[_])().decided)", "check that a value is true"},
	{KindCheck, "Total() == fmt.Sprint(each(Lines(), …", "check that the result of Total equals a value"},
	{KindDecision, "depends on New() == nil", "decision on whether the result of New is nil"},
	{KindDecision, "depends on World().Objects", "decision on Objects of World"},
	{KindSet, "argument(url != _().decided, _).BaseURL", "write to BaseURL"},
	{KindCall, "example.com/shop/cart.Cart.Add", "call of Cart.Add"},
	{KindCall, "example.com/shop/cart.New", "call of cart.New"},
	{KindCall, "com.example.Cart.<init>", "call of new Cart"},
	{KindLibrary, "defer io.Closer.Close", "deferred call of Closer.Close"},
	{KindHTTP, "PUT", "PUT request"},
}

func TestDescribe(t *testing.T) {
	for _, c := range descriptions {
		if got := (&Event{Kind: c.kind, Name: c.name}).Describe(nil, true); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestDescribeKeepsValues(t *testing.T) {
	for want, e := range map[string]Event{
		`check that the result of Note equals "a == (b"`: {Kind: KindCheck, Text: `Note() == "a == (b"`},
		`call of Cart.Add with the result of New, "x, y", {N: 2} → 3, nil`: {
			Kind: KindCall, Name: "shop.Cart.Add", Text: `New(), again(0), "x, y", shop.Item{N: 2} → 3 → nil`,
		},
	} {
		if got := e.Describe(nil, true); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
		if got := e.Describe(nil, false); strings.Contains(got, `"`) {
			t.Errorf("%q has values that were not asked for", got)
		}
	}
}

func TestDescribeNamesARequestOnlyIfItIsCertain(t *testing.T) {
	requests := []Request{{Method: "POST", Route: "/carts"}, {Method: "GET", Route: "/carts/{}"}}
	for names, want := range map[string]string{
		"POST GET":                       "request POST /carts; request GET /carts/{}",
		"Spec.given Spec.post Http.send": "HTTP call Spec.given; request POST /carts; request GET /carts/{}",
		"GET POST":                       "GET request; POST request",
		"POST":                           "POST request",
		"POST GET GET":                   "POST request; GET request; GET request",
	} {
		step := Step{Requests: requests}
		for name := range strings.FieldsSeq(names) {
			step.Events = append(step.Events, Event{Kind: KindHTTP, Name: name})
		}
		var got []string
		for i := range step.Events {
			got = append(got, step.Events[i].Describe(&step, false))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %s", names, got, want)
		}
	}
}

// A probe cuts a long name at any byte.
func TestNoCutNameShowsAsItIs(t *testing.T) {
	for _, c := range descriptions {
		for i := range c.name {
			for _, name := range []string{c.name[:i] + "…", c.name[:i], c.name[i:]} {
				if got := (&Event{Kind: KindCheck, Name: name}).Describe(nil, true); strings.ContainsAny(got, "()[]=") {
					t.Errorf("%q gives %q", name, got)
				}
			}
		}
	}
}
