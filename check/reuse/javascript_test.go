package reuse_test

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/internal/testkit/jstest"
	"github.com/bddup/bddup/trace/js"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/seal"
)

// newJavaScriptShop runs as ES modules, or else compiled to CommonJS with source maps.
func newJavaScriptShop(t *testing.T, compiled bool) *templateShop {
	t.Setenv(seal.Variable, strings.Repeat("0123456789abcdef", 2))
	s := newTemplateShop(t, "javascript", `rules.small rules.large rules.wrapped rules.parcel rules.tax rules.later
		rules.floor`)
	s.plain = "GUARD SMALL INSIDE LINES LINES LARGE FLOOR WRAPPED"
	s.withState, s.ofAll = "WEIGHT ELSEWHERE WEIGHT ELSEWHERE BUG", "LOAD OVERRIDE DEFAULT LEAST"
	s.options.Runners, s.options.Command = runner.Set{js.Runner}, []string{"node_modules/.bin/cucumber-js"}
	if compiled {
		s.options.Command = append(s.options.Command, "--require-module", "tsx/cjs", "--require", "features/steps.js")
	} else {
		s.numbers["NATIVE"]++
	}
	if err := jstest.Install(s.dir, "12"); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAJavaScriptEditRerunsThoseThatItCanAffect(t *testing.T) {
	s := newJavaScriptShop(t, true)
	before := s.record(t)
	const more = "all: more than function bodies of production code has changed in shop/rules.js"
	for word, want := range map[string]string{
		"LINES": "", "INSIDE": "small small", "ELSEWHERE": "later later", "WEIGHT": "parcel parcel",
		"OVERRIDE": more, "DEFAULT": more,
		"LOAD": "all: a function in shop/rules.js has changed, and is used outside the scenarios",
	} {
		s.numbers = map[string]int{word: 1}
		if got := s.stale(before, &s.record(t).Basis, "shop/rules.js"); got != want {
			t.Errorf("the edit %s reruns %q, not %q", word, got, want)
		}
	}
}

func TestJavaScriptScenariosThatLeaveStateAllRunAgain(t *testing.T) {
	server, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	t.Setenv("SHOP_PORT", fmt.Sprint(server.Addr().(*net.TCPAddr).Port))
	s := newJavaScriptShop(t, false)
	for _, hazard := range strings.Fields(`nothing variable field closure private weak library global environment file
		module data program connection block`) {
		if t.Setenv("SHOP_HAZARD", hazard); hazard == "block" {
			s.numbers["BLOCK"]++
		}
		set := s.recordHazard(t, "rules.small", hazard)
		if got := s.stale(set, &set.Basis, "shop/rules.js"); strings.Contains(got, "cannot follow") == (hazard == "nothing") {
			t.Errorf("with the hazard %q, an edit reruns %q", hazard, got)
		}
	}
}

func TestJavaScript(t *testing.T) {
	t.Setenv("BDDUP_CACHE", t.TempDir())
	t.Run("all rerun if they may share what a hook has made", func(t *testing.T) {
		newJavaScriptShop(t, false).requireAllAfterSetUp(t, "shop/rules.js")
	})
	t.Run("a rerun finds what a whole run does", func(t *testing.T) {
		s := newJavaScriptShop(t, *seed%2 == 0)
		requireSameAfterEdits(t, s, check.Options{Options: s.options}, max(1, *changes/2))
	})
}
