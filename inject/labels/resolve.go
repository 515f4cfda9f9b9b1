package labels

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
)

// Pair is a label with the scenarios that it names.
type Pair struct {
	Label
	First, Second pat.Place
}

// Injected returns the injected scenario, and the one that it was made from.
func (p Pair) Injected() (injected, original pat.Place) {
	if p.InjectedA {
		return p.First, p.Second
	}
	return p.Second, p.First
}

// Places says where scenarios are.
func Places(scenarios []gherkin.Scenario) []pat.Place {
	places := make([]pat.Place, len(scenarios))
	for i, s := range scenarios {
		places[i] = pat.Place{File: s.File, Line: s.Line, Name: s.Name}
	}
	return places
}

// Index finds scenarios by name or by FILE:LINE.
type Index map[string][]pat.Place

// NewIndex indexes scenarios.
func NewIndex(places []pat.Place) Index {
	index := Index{}
	for _, p := range places {
		for _, key := range []string{fold(p.Name), fold(p.String())} {
			if !slices.Contains(index[key][max(0, len(index[key])-1):], p) {
				index[key] = append(index[key], p)
			}
		}
	}
	return index
}

// fold drops the differences that an editor makes unasked.
func fold(name string) string {
	return norm.NFC.String(strings.Join(strings.Fields(name), " "))
}

var fileAndLine = regexp.MustCompile(`\.feature(\.md)?:\d+$`)

// Find returns the one scenario that a cell names.
func (index Index) Find(cell string) (pat.Place, error) {
	// The reader may have taken a title's own quotation marks, or the writer added an apostrophe.
	spellings := []string{cell, `"` + cell + `"`, strings.TrimPrefix(cell, "'")}
	if fileAndLine.MatchString(cell) {
		spellings = append(spellings, path.Clean(strings.ReplaceAll(cell, `\`, "/")))
	}
	for _, name := range spellings {
		switch found := index[fold(name)]; len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			return pat.Place{}, fmt.Errorf("%q names %d scenarios, such as %s and %s; write FILE:LINE instead",
				cell, len(found), found[0], found[1])
		}
	}
	if fileAndLine.MatchString(cell) {
		return pat.Place{}, fmt.Errorf("no scenario starts at %s; give the line of its title or Examples row, "+
			"and the path from the project's folder", cell)
	}
	return pat.Place{}, fmt.Errorf("no scenario is named %q; give its title with the placeholders filled in, or FILE:LINE", cell)
}

// Name returns a scenario's name if that is its alone, and otherwise FILE:LINE.
func (index Index) Name(p pat.Place) string {
	if found, err := index.Find(p.Name); err == nil && found == p && p.Name != "" {
		return p.Name
	}
	return p.String()
}

// maxErrors keeps the labels of another project from filling the screen.
const maxErrors = 10

// Resolve finds the scenarios of each label. A pair may be labelled once.
func Resolve(all []Label, places []pat.Place) ([]Pair, error) {
	index := NewIndex(places)
	seen := map[[2]pat.Place]string{}
	var pairs []Pair
	var errs []error
	for _, l := range all {
		a, errA := index.Find(l.A)
		b, errB := index.Find(l.B)
		switch before := seen[[2]pat.Place{a, b}]; {
		case errA != nil:
			errs = append(errs, fmt.Errorf("%s: %w", l.Where, errA))
		case errB != nil:
			errs = append(errs, fmt.Errorf("%s: %w", l.Where, errB))
		case a == b:
			errs = append(errs, fmt.Errorf("%s: a and b are both %s; name two scenarios", l.Where, a))
		case before != "":
			errs = append(errs, fmt.Errorf("%s: this pair is labelled at %s too; keep one of the rows", l.Where, before))
		default:
			seen[[2]pat.Place{a, b}], seen[[2]pat.Place{b, a}] = l.Where, l.Where
			pairs = append(pairs, Pair{l, a, b})
		}
	}
	if len(errs) > maxErrors {
		errs = append(errs[:maxErrors], fmt.Errorf("and %d more", len(errs)-maxErrors))
	}
	return pairs, errors.Join(errs...)
}
