package probe

import (
	"errors"
	"math"
	"math/rand"
	"os"
	"reflect"
	"strings"
	"testing"
	"text/scanner"
	"time"
)

func of(value any) *term { return constant(reflect.ValueOf(value)) }

// answer is a result of production's that has the type of value in every run.
func answer(value any) *term { return (&event{}).output("0").with(reflect.ValueOf(value)).plus(static) }

// anyAnswer is a result of an interface type.
func anyAnswer(value any) *term { return (&event{}).output("0").with(reflect.ValueOf(value)) }

type termPair struct {
	a, b *term
	same bool
}

func requirePairs(t *testing.T, pairs map[string]termPair) {
	t.Helper()
	for name, p := range pairs {
		if same := p.a.hash() == p.b.hash(); same != p.same {
			t.Errorf("%s: same is %t, want %t", name, same, p.same)
		}
	}
}

func TestFactsAreEqualJustIfTheyHoldOfTheSameValues(t *testing.T) {
	u := newUnit()
	n, x, s, boxed := answer(3), answer(1.5), answer("a"), anyAnswer(3)
	narrowed := u.convert(&Node{Kind: reflect.Int8, Type: "int8"}, n)
	widened := u.convert(&Node{Kind: reflect.Int64, Type: "int64", Name: Widens}, n)
	requirePairs(t, map[string]termPair{
		"sides swapped":     {equal(n, of(3)), equal(of(3), n), true},
		"below, at most":    {less(n, of(4)), atMost(n, of(3)), true},
		"at least, above":   {atMost(of(4), n), less(of(3), n), true},
		"another bound":     {less(n, of(4)), atMost(n, of(4)), false},
		"NaN":               {less(x, of(2.0)), not(atMost(of(2.0), x)), false},
		"the least integer": {atMost(of(math.MinInt64), n), not(atMost(n, of(math.MaxInt64))), false},
		"empty text":        {equal(u.length(s), of(0)), equal(s, of("")), true},
		"equal to true":     {equal(answer(true), of(true)), answer(true), true},
		"widened":           {equal(widened, of(int64(3))), equal(n, of(3)), true},
		"narrowed":          {equal(narrowed, of(int8(3))), equal(n, of(3)), false},
		"boxed type":        {equal(boxed, of(3)), equal(boxed, of(int64(3))), false},
		"typed nil":         {holdsNil(boxed), isNilFact(boxed, true), false},
	})
}

func TestAssertionsWithoutAPlainSpellingAreEvents(t *testing.T) {
	for _, c := range []struct {
		rule     Rule
		operands []*term
		plain    bool
	}{
		{"asserts-equal", []*term{of(1), answer(1)}, true},
		{"asserts-equal", []*term{of(1), answer(os.Getpid)}, false},
		{"asserts-not-equal", []*term{answer(os.Getpid), nilTerm}, false},
		{"asserts-len", []*term{answer([]int{1}), of(1)}, true},
		{"asserts-len", []*term{anyAnswer([]int{1}), of(1)}, false},
		{"asserts-empty", []*term{answer(map[int]int{})}, true},
		{"asserts-empty", []*term{answer(new(int))}, false},
		{"asserts-contains", []*term{answer("ab"), of("a")}, true},
		{"asserts-contains", []*term{answer([]string{"ab"}), of("a")}, false},
		{"asserts-contains", []*term{anyAnswer("ab"), of("a")}, false},
	} {
		if plain := assertions[c.rule](newUnit().follower, c.operands) != nil; plain != c.plain {
			t.Errorf("%s of a %s: plain is %t", c.rule, c.operands[0].v.Type(), plain)
		}
	}
}

func TestTextsHaveOneSpelling(t *testing.T) {
	id := answer("7")
	requirePairs(t, map[string]termPair{
		"format and sum": {format(of("/a/%s/%d"), []*term{id, of(2)}), spell(of("/a"), of("/"), id, of("/2")), true},
		"nested":         {spell(spell(of("a"), id), of(""), of("b")), spell(of("a"), spell(id, of("b"))), true},
		"order":          {spell(of("a"), id), spell(id, of("a")), false},
	})
	for pattern, operand := range map[string]*term{
		"%q": id, "%v": id, "%5s": id, "%d": id, "%s": of(1), "%s %s": id, "none": id, "%d%%": of(1),
		"after %d": of(time.Second), "%s of any type": anyAnswer("a"),
	} {
		if format(of(pattern), []*term{operand}) != nil {
			t.Errorf("%q of a %s was taken for plain text", pattern, operand.v.Type())
		}
	}
}

func TestOnlyConstantsAreFolded(t *testing.T) {
	u, flag := newUnit(), &Node{Kind: reflect.Bool, Type: "flag"}
	sum := func(kind reflect.Kind, a, b any) *term {
		return u.operate(&Node{Name: "+", Kind: kind, Type: kind.String()}, []*term{of(a), of(b)})
	}
	requirePairs(t, map[string]termPair{
		"sum":      {sum(reflect.Int, 1, 2), of(3), true},
		"overflow": {sum(reflect.Int8, int8(127), int8(1)), of(int8(-128)), true},
		"by size":  {u.operate(&Node{Name: "<"}, []*term{of(9), of(10)}), of(true), true},
		"floats":   {u.convert(flag, less(of(1.0), of(2.0))), u.convert(flag, less(of(3.0), of(2.0))), false},
	})
}

func TestContentPartsNearEquals(t *testing.T) {
	type row struct {
		N   int
		Any any
	}
	u, n := newUnit(), 1
	content := func(value any) *term { return u.passing(of(value)) }
	requirePairs(t, map[string]termPair{
		"two equal maps":  {content(map[string]int{"a": 1, "b": 2}), content(map[string]int{"b": 2, "a": 1}), true},
		"nil and empty":   {content([]int(nil)), content([]int{}), false},
		"nil of a type":   {content([]int(nil)), content([]string(nil)), false},
		"zero entry":      {content(map[string]int{"a": 0}), content(map[string]int{}), false},
		"boxed zero":      {content(row{Any: 0}), content(row{}), false},
		"negative zero":   {content(math.Copysign(0, -1)), content(0.0), false},
		"spare capacity":  {content(make([]int, 1, 2)), content(make([]int, 1)), false},
		"one or two":      {content([]*int{&n, &n}), content([]*int{&n, &[]int{1}[0]}), false},
		"zone":            {content(time.Unix(0, 0).UTC()), content(time.Unix(0, 0).In(time.FixedZone("Z", 0))), false},
		"text of a cause": {content(errors.New("a")), content(errors.New("A")), false},
	})
}

func TestTypesAreSpelledWithTheirPaths(t *testing.T) {
	for want, value := range map[string]any{
		"int":                                  0,
		"[]uint8":                              []byte{},
		"*math/rand.Rand":                      &rand.Rand{},
		"[2][]text/scanner.Position":           [2][]scanner.Position{},
		"map[time.Month]text/scanner.Position": map[time.Month]scanner.Position{},
	} {
		if got := typePath(reflect.TypeOf(value)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestStructureHasAllThatADecoderGoesBy(t *testing.T) {
	seen := map[string]any{}
	for _, value := range []any{
		struct{ N int }{}, struct{ N int8 }{}, struct{ M int }{}, struct{ N *int }{}, struct{ N []int }{},
		struct{ N [1]int }{}, struct{ N any }{}, struct{ N error }{}, struct{ N map[string]int }{},
		struct{ time.Time }{}, struct{ Time time.Time }{},
		struct {
			N int `json:"n"`
		}{},
	} {
		text := structure(reflect.TypeOf(value))
		if other, ok := seen[text]; ok {
			t.Errorf("%T and %T are both %s", value, other, text)
		}
		seen[text] = value
	}
}

func TestAnswersAreDigestedInAnyOrder(t *testing.T) {
	loose := func(value any) digest { return new(hasher).sum(reflect.ValueOf(value), 0) }
	if loose([]int{1, 2}) != loose([]int{2, 1}) || loose(`{"a":1,"b":2}`) != loose(`{"b":2,"a":1}`) {
		t.Error("the order of an answer counts")
	}
	if loose([]int{1, 2}) == loose([]int{1, 3}) || loose("ab") == loose("ba") {
		t.Error("other answers have one digest")
	}
	if exactDigest(reflect.ValueOf([]int{1, 2})) == exactDigest(reflect.ValueOf([]int{2, 1})) {
		t.Error("the order of an input does not count")
	}
	cycle := []any{nil}
	cycle[0] = cycle
	if loose(cycle) == loose([]any{nil}) {
		t.Error("a list that holds itself is taken for one that holds nil")
	}
}

func TestDescriptionsHideValuesUnlessAsked(t *testing.T) {
	u := newUnit()
	token := u.record(&event{Kind: "call", Name: "example.com/shop.Login"}).text("0", reflect.Value{})
	fact := not(equal(token, of("secret")))
	for want, values := range map[string]bool{`Login() != _`: false, `Login() != "secret"`: true} {
		if got := u.describe(fact, values); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := u.describe(isA(token, "[]example.com/shop.Item"), false); got != "Login() is []shop.Item" {
		t.Errorf("got %s", got)
	}
	if got := u.describe(of(strings.Repeat("é", maxText)), true); len(got) > maxText+len("…") {
		t.Errorf("a description has %d bytes", len(got))
	}
}

func TestEachRuleThatComputesIsKnown(t *testing.T) {
	for rule := range computing {
		if !rule.Known() || !rule.KeepsNothing() {
			t.Errorf("%s is unknown, or keeps its operands", rule)
		}
	}
}
