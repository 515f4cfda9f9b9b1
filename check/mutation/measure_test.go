package mutation

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

var hazards = []struct {
	name      string
	load      func(*fakeProcess)
	scenarios []fakeScenario
	want      string
}{
	{name: "plain", scenarios: []fakeScenario{kills("a", "b"), kills("bc", "")}, want: "a:k. b:sk c:.k"},
	{
		name: "a crash is a kill, and the others still run",
		scenarios: []fakeScenario{func(p *fakeProcess) bool {
			if p.on("a") {
				panic("crash")
			}
			return true
		}, kills("", "a"), kills("a", "")},
		want: "a:ksk",
	},
	{
		name: "state that stays corrupt is charged to nobody else",
		scenarios: []fakeScenario{func(p *fakeProcess) bool {
			if p.on("a") {
				p.state["corrupt"]++
			}
			return kills("", "bcdefg")(p) && p.state["corrupt"] == 0
		}, func(p *fakeProcess) bool { return kills("", "abcdefg")(p) && p.state["corrupt"] == 0 }},
		want: "a:ks b:ss c:ss d:ss e:ss f:ss g:ss",
	},
	{
		name: "nor is state that the next scenario clears",
		scenarios: []fakeScenario{func(p *fakeProcess) bool {
			if p.on("a") {
				p.state["litter"]++
			}
			return true
		}, func(p *fakeProcess) bool {
			defer clear(p.state)
			return kills("", "a")(p) && p.state["litter"] == 0
		}},
		want: "a:ss",
	},
	{
		name: "a mutant at load counts for all",
		load: func(p *fakeProcess) {
			if p.on("a") {
				p.state["limit"]++
			}
			if p.on("b") {
				panic("crash")
			}
		},
		scenarios: []fakeScenario{kills("", ""), func(p *fakeProcess) bool { return p.state["limit"] == 0 }},
		want:      "a:sk",
	},
	{
		name: "a mutant in a lazy value is killed by the scenario that checks it",
		scenarios: []fakeScenario{
			func(p *fakeProcess) bool { return lazy(p) > 0 }, func(p *fakeProcess) bool { return lazy(p) == 1 },
		},
		want: "a:sk",
	},
	{
		name: "a scenario that passes once in a process gets processes of its own",
		scenarios: []fakeScenario{kills("a", "b"), func(p *fakeProcess) bool {
			p.state["users"]++
			return kills("b", "a")(p) && p.state["users"] == 1
		}},
		want: "a:ks b:sk",
	},
}

func lazy(p *fakeProcess) int {
	if p.state["value"] == 0 {
		if p.state["value"] = 1; p.on("a") {
			p.state["value"]++
		}
	}
	return p.state["value"]
}

func TestEachWayOfRunningGivesTheTrueMatrix(t *testing.T) {
	for _, h := range hazards {
		for _, way := range []string{"1 worker", "3 workers", "no workers", "deaf"} {
			t.Run(h.name+"/"+way, func(t *testing.T) {
				s := &fakeSuite{load: h.load, scenarios: h.scenarios}
				s.noWorkers, s.deaf = way == "no workers", way == "deaf"
				m := measure(t, s.open(t, Options{Workers: map[string]int{"3 workers": 3}[way]}, nil), Priority{})
				want(t, picture(m.Mutants), h.want)
				want(t, m.Why, "")
				want(t, len(m.Warnings) > 0, s.deaf)
			})
		}
	}
}

func TestAFailureThatNeedsAnotherScenarioIsMarked(t *testing.T) {
	m := measure(t, (&fakeSuite{scenarios: hazards[3].scenarios}).open(t, Options{}, nil), Priority{})
	want(t, m.Mutants[0].AfterOthers, true)
}

func TestOneWorkerServesAllMutants(t *testing.T) {
	s := &fakeSuite{scenarios: []fakeScenario{kills("abc", "def"), kills("d", "")}}
	measure(t, s.open(t, Options{}, nil), Priority{})
	want(t, s.processes, 1)
	want(t, s.mutantRuns, 7+4) // each pair that is reached, and each kill again
}

func TestManyGroupsNeedOneWorkerEach(t *testing.T) {
	const groups = 2*maxWorkers - 2
	s := &fakeSuite{apart: true, scenarios: slices.Repeat([]fakeScenario{kills("a", "b")}, groups)}
	got := picture(measure(t, s.open(t, Options{Workers: 2}, nil), Priority{}).Mutants)
	want(t, got, "a:"+strings.Repeat("k", groups)+" b:"+strings.Repeat("s", groups))
	want(t, s.processes, groups)
}

func TestProcessesThatAreSlowToStartConfirmKillsTogether(t *testing.T) {
	checks := func(p *fakeProcess) bool { return p.state["limit"] == 0 }
	s := &fakeSuite{load: hazards[4].load, scenarios: []fakeScenario{
		checks, checks, checks, checks, checks, checks,
		func(p *fakeProcess) bool { p.state["litter"] = p.state["limit"]; return checks(p) },
		func(p *fakeProcess) bool { return p.state["litter"] == 0 },
	}}
	e := s.open(t, Options{}, nil)
	e.scenarios[0].group.startUp = time.Second
	want(t, picture(measure(t, e, Priority{}).Mutants), "a:kkkkkkks")
	if s.processes > 8 {
		t.Errorf("it took %d processes", s.processes)
	}
}

func TestAKillThatDoesNotRepeatIsNone(t *testing.T) {
	for answers, outcome := range map[string]string{"fpp": "a:s", "fpf": "a:u", "ff": "a:k"} {
		s := &fakeSuite{scenarios: []fakeScenario{func(p *fakeProcess) bool {
			if !p.on("a") {
				return true
			}
			defer func() { answers = answers[1:] }()
			return answers[0] == 'p'
		}}}
		want(t, picture(measure(t, s.open(t, Options{}, nil), Priority{}).Mutants), outcome)
	}
}

func TestAFlakyScenarioKillsNothing(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := &fakeSuite{scenarios: []fakeScenario{kills("a", ""), func(p *fakeProcess) bool {
			for i := range 100 {
				p.on(fmt.Sprint(i))
			}
			return random.IntN(5) > 0
		}}}
		m := measure(t, s.open(t, Options{}, nil), Priority{})
		if picture(m.Mutants) != "a:k." || m.Scenarios[1].Unfit == "" {
			t.Errorf("seed %d: %+v %s", seed, m.Scenarios[1], picture(m.Mutants))
		}
	}
}

func TestAScenarioThatNeedsAnotherIsUnfit(t *testing.T) {
	s := &fakeSuite{scenarios: []fakeScenario{
		func(p *fakeProcess) bool { return kills("a", "")(p) && p.state["user"] > 0 },
		func(p *fakeProcess) bool { p.state["user"]++; return kills("", "a")(p) },
	}}
	m := measure(t, s.open(t, Options{}, nil), Priority{})
	want(t, picture(m.Mutants), "a:.s")
	want(t, m.Scenarios[0].Unfit, failsAlone)
}

func TestTheBestCandidatesGoFirst(t *testing.T) {
	var order string
	noting := func(s fakeScenario) fakeScenario {
		return func(p *fakeProcess) bool {
			if _, name, ok := strings.Cut(p.mutant, `"before":"`); ok && !strings.Contains(order, name[:1]) {
				order += name[:1]
			}
			return s(p)
		}
	}
	s := &fakeSuite{scenarios: []fakeScenario{
		noting(kills("", "bz")), noting(kills("ab", "")), noting(kills("c", "")),
	}}
	groups := [][]Site{{site(1), site(0)}, {site(2)}}
	m := measure(t, s.open(t, Options{}, nil), Priority{Groups: groups, Only: true})
	want(t, order, "acb")
	want(t, picture(m.Mutants), "a:.k. b:sk. c:..k z:?..")
	want(t, m.Why, NotAsked)
}

func TestMutantsThatFewScenariosReachGoFirst(t *testing.T) {
	for seed := range uint64(4) {
		s := &fakeSuite{scenarios: append(slices.Repeat([]fakeScenario{kills("", "abc")}, 20), kills("d", ""))}
		e := s.open(t, Options{Seed: seed}, nil)
		measure(t, e, Priority{Only: true})
		want(t, e.queue(Priority{})[0].Before, "d")
	}
}

func TestAMutantThatCrashesEverywhereWaitsForTheOthers(t *testing.T) {
	for seed := range uint64(4) {
		s, before := &fakeSuite{}, 0
		for range 20 {
			s.scenarios = append(s.scenarios, func(p *fakeProcess) bool {
				if p.on("b") {
					before = s.processes
				}
				if p.on("a") {
					panic("crash")
				}
				return true
			})
		}
		m := measure(t, s.open(t, Options{Seed: seed}, nil), Priority{})
		want(t, picture(m.Mutants), "a:"+strings.Repeat("k", 20)+" b:"+strings.Repeat("s", 20))
		if before > 2*fairShare {
			t.Errorf("seed %d: the other waited for %d processes", seed, before)
		}
	}
}

func TestTheMatrixSaysWhatWasNotTried(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	s := &fakeSuite{scenarios: []fakeScenario{func(p *fakeProcess) bool {
		if p.on("a") {
			stop()
		}
		return p.mutant == ""
	}}}
	m, err := s.open(t, Options{}, nil).Measure(ctx, Priority{})
	want(t, fmt.Sprint(err, m.Why, picture(m.Mutants)), fmt.Sprint("the run was interrupted", Stopped, "a:?"))

	m = measure(t, s.open(t, Options{Budget: time.Nanosecond}, nil), Priority{})
	want(t, m.Why, OutOfBudget)
	want(t, m.Scenarios[0].Unfit, notRun)
}

// couponSuite has a mutant that its last scenario kills only after its first.
func couponSuite() *fakeSuite {
	return &fakeSuite{scenarios: []fakeScenario{
		func(p *fakeProcess) bool { p.state["coupon"] = 1; return true },
		kills("b", ""),
		func(p *fakeProcess) bool {
			if !p.on("a") {
				p.state["coupon"] = 0
			}
			return p.state["coupon"] == 0
		},
	}}
}

func TestStatePassesOnInTheSuitesOrder(t *testing.T) {
	e := couponSuite().open(t, Options{Workers: 2}, nil)
	reached, failures, err := e.ReachedInOrder(t.Context(), nil)
	want(t, fmt.Sprint(picture(reached), failures, err), "a:..? b:.?.[] <nil>")
	replays, err := e.InOrder(t.Context(), reached, nil)
	want(t, fmt.Sprint(replays, err), fmt.Sprint([]Replay{{Killed, site(2)}, {Killed, site(1)}}, nil))
	replays, err = e.InOrder(t.Context(), reached, []Site{site(0)})
	want(t, fmt.Sprint(replays, err), fmt.Sprint([]Replay{{Outcome: Survived}, {Killed, site(1)}}, nil))
	statuses, err := e.Sequence(t.Context(), reached[0].ID, []Site{site(2), site(0), site(9)})
	want(t, fmt.Sprint(statuses, err), fmt.Sprint([]trace.Status{trace.Passed, trace.Passed, trace.NotRun}, nil))
}

func TestOnlyAMutantThatTheKeeperMissesRefutes(t *testing.T) {
	s := &fakeSuite{scenarios: []fakeScenario{kills("a", "bc"), kills("ab", "c"), kills("a", "c")}}
	e := s.open(t, Options{Workers: 2}, nil)
	place := func(i int) pat.Place { return pat.Place{File: site(i).File, Line: site(i).Line} }
	report := &Report{}
	findings := []pat.Finding{{Redundant: place(1), Keep: place(0)}, {Redundant: place(2), Keep: place(0)}}
	if err := e.audit(t.Context(), findings, report); err != nil {
		t.Fatal(err)
	}
	want(t, fmt.Sprint(report.Findings[0].Verdict, " ", report.Findings[0].Mutant.Before), "wrong b")
	want(t, fmt.Sprint(report.Findings[1].Verdict, " ", report.Findings[1].Tried), "not refuted 2")
	for mutant, refutes := range map[string]bool{"a": false, "b": true, "c": false} {
		got, err := e.Refutes(t.Context(), Mutant{ID: nameOf(mutant)}, site(1), site(0))
		want(t, fmt.Sprint(mutant, got, err), fmt.Sprint(mutant, refutes, nil))
	}
}
