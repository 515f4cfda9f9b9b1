package godog

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// The compiler's paths depend on its folder and on the overlay, so only their ends are used.
var errorPlace = regexp.MustCompile(`(?m)([^/\\\n]+\.go):(\d+)(:\d+)?: `)

// spare takes the mutants from the lines that did not compile, and from the
// whole file if that has been tried.
func (r *suite) spare(output []byte) (retry string, err error) {
	before := slices.Clone(r.spared)
	for _, match := range errorPlace.FindAllSubmatch(output, -1) {
		file := string(match[1])
		place := file + ":" + string(match[2])
		if slices.Contains(before, place) {
			place = file
		}
		if !slices.Contains(r.spared, place) {
			r.spared = append(r.spared, place)
		}
	}
	if len(r.spared) == len(before) {
		return "", errors.New("the suite does not build with mutants; the errors are above")
	}
	return "the mutants in " + strings.Join(r.spared[len(before):], ", ") + " did not compile, and were left out", nil
}

// A suite's name starts with that of its test, if the probe could tell it.
var testName = regexp.MustCompile(`^(Test[\pL\pN_]*)([ /]|$)`)

// focus leaves out the other tests of a binary. A -run of the user's comes later, and so wins.
func focus(args, suites []string) []string {
	var tests []string
	for _, suite := range suites {
		match := testName.FindStringSubmatch(suite)
		if match == nil {
			return args
		}
		tests = append(tests, match[1])
	}
	slices.Sort(tests)
	return slices.Concat(args[:1], []string{"-test.run=^(" + strings.Join(slices.Compact(tests), "|") + ")$"}, args[1:])
}
