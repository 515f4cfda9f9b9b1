package score_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/inject/score"
	"github.com/bddup/bddup/pat"
)

func place(name string) pat.Place { return pat.Place{File: name, Line: 1} }

// truth reads "a=b" as duplicates, "a<b" as a within b, and "a!b" as distinct.
// A capital letter is an injected scenario, and a pair without one is a review.
func truth(text string) *score.Truth {
	var pairs []labels.Pair
	for _, w := range strings.Fields(text) {
		l := labels.Label{Relation: map[byte]labels.Relation{'=': labels.Duplicate, '<': labels.Subsumed, '!': labels.Distinct}[w[1]], InjectedA: w[0] < 'a'}
		if w == strings.ToLower(w) {
			l.Source = labels.Review
		}
		pairs = append(pairs, labels.Pair{Label: l, First: place(w[:1]), Second: place(w[2:])})
	}
	return score.NewTruth(pairs)
}

func TestMeasure(t *testing.T) {
	for _, c := range []struct {
		name, labels, found string
		grouped             bool
		want                string
	}{
		{"either may be the keeper", "a=A b=B c=C", "A=a b=B", true, "2/3 right 2/2 near 0 oo 0 ii 0 io 2 unjudged 0"},
		{"a group has one keeper", "a=A a=B", "a=A B=A", true, "2/2 right 2/2 near 0 oo 0 ii 1 io 1 unjudged 0"},
		{"an unlabelled keeper", "a=A", "a=k A=k", true, "1/1 right 0/0 near 0 oo 1 ii 0 io 1 unjudged 2"},
		{"which a review judges", "a=A a=k", "a=k A=k", true, "1/1 right 2/2 near 0 oo 1 ii 0 io 1 unjudged 0"},
		{"all pairs are owed where all are reported", "a=A", "a=k A=k", false, "0/1 right 0/0 near 0 oo 1 ii 0 io 1 unjudged 2"},
		{"the longer one must not go", "A<a", "a=A", true, "0/1 right 0/1 near 0 oo 0 ii 0 io 1 unjudged 0"},
		{"pairs have no direction", "A<a", "a=A", false, "1/1 right 1/1 near 0 oo 0 ii 0 io 1 unjudged 0"},
		{"containment is followed", "A<a a<b", "A<b a=b", true, "1/1 right 2/2 near 0 oo 1 ii 0 io 1 unjudged 0"},
		{"a finding that has nothing to do with the injected one", "a<A", "a=k", true, "0/1 right 0/0 near 0 oo 1 ii 0 io 0 unjudged 1"},
		{"a near miss against a twin", "a=A a!N", "a=A N=A", true, "1/1 right 1/2 near 1 oo 0 ii 1 io 1 unjudged 0"},
		{"two within a third are not alike", "a!N", "a<k N<k", true, "0/0 right 0/0 near 0 oo 1 ii 0 io 1 unjudged 2"},
		{"II is never put up for review", "a=A b=B", "A=B", true, "0/2 right 0/0 near 0 oo 0 ii 1 io 0 unjudged 0"},
	} {
		d := score.Detection{Grouped: c.grouped, Explain: func(labels.Pair) string { return "why" }}
		for _, w := range strings.Fields(c.found) {
			d.Candidates = append(d.Candidates, score.Candidate{Redundant: place(w[:1]), Keep: place(w[2:]), Kind: map[byte]pat.Kind{'=': pat.Identical, '<': pat.Subsumed}[w[1]]})
		}
		s := truth(c.labels).Measure(d)
		got := fmt.Sprintf("%d/%d right %d/%d near %d oo %d ii %d io %d unjudged %d",
			s.Recall.Count, s.Recall.Total, s.Precision.Count, s.Precision.Total, s.NearMisses.Count, s.OO, s.II, s.IO, len(s.Unjudged))
		if got != c.want || len(s.Misses) != s.Recall.Total-s.Recall.Count {
			t.Errorf("%s: got %s and %d misses, want %s", c.name, got, len(s.Misses), c.want)
		}
	}
}

func TestAToolMayReportEachCopyAgainstTheFirst(t *testing.T) {
	d := score.Detection{Chained: true, Candidates: []score.Candidate{{Redundant: place("a"), Keep: place("k")}, {Redundant: place("A"), Keep: place("k")}}}
	if s := truth("a=A").Measure(d); s.Recall.Count != 1 || s.Indirect != 1 {
		t.Errorf("got %+v", s)
	}
}

func TestTheChartHasPrecisionBesideRecall(t *testing.T) {
	tally := score.Tally{Recall: score.Share{Count: 1, Total: 2}, Precision: score.Share{Count: 1, Total: 4}}
	e := score.Evaluation{Modes: []*score.Score{{Name: "semantic", Tally: tally}, {Name: "static", Tally: tally}}}
	var page strings.Builder
	if err := e.Write(&page, "html"); err != nil {
		t.Fatal(err)
	}
	var got []string
	bars := regexp.MustCompile(`(?s)<b>(.*?)</b>.*?width: ([\d.]+)`)
	for _, bar := range bars.FindAllStringSubmatch(page.String(), -1) {
		got = append(got, bar[1:]...)
	}
	if want := "recall: all,50.0,,50.0,precision: all,25.0,,25.0"; strings.Join(got, ",") != want {
		t.Errorf("got the bars %q, want %s", got, want)
	}
}

func TestWilsonInterval(t *testing.T) {
	// The examples of Newcombe (1998), method 3.
	for share, want := range map[score.Share]string{{81, 263}: "0.2553 0.3662", {15, 148}: "0.0624 0.1605", {0, 20}: "0.0000 0.1611", {1, 29}: "0.0061 0.1718"} {
		if low, high := share.Interval(); fmt.Sprintf("%.4f %.4f", low, high) != want {
			t.Errorf("%v: got %.4f %.4f, want %s", share, low, high, want)
		}
	}
}

func TestOnlyWholeScenariosMatch(t *testing.T) {
	at := func(file string, start, end int) detector.Fragment {
		return detector.Fragment{File: file, Start: start, End: end}
	}
	spans := []score.Span{{place("a"), at("x", 3, 5)}, {place("b"), at("x", 8, 9)}, {place("c"), at("y", 13, 15)}, {place("d"), at("y", 18, 20)}, {place("e"), at("z", 3, 5)}}
	// The first clone runs on into the next scenario of each file, and ends within one of them.
	m := score.Match([]detector.Class{{at("x", 2, 9), at("y", 12, 19)}, {at("x", 4, 5), at("z", 3, 5)}, {at("z", 3, 3), at("z", 5, 5)}}, spans)
	if got := fmt.Sprint(m.Linked(), m.Detection("").Candidates); got != "3 [{c:1 a:1  [] []}]" {
		t.Errorf("got %s", got)
	}
}
