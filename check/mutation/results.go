package mutation

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/input"
)

var resultsFormat = input.Format{
	Name: "file of mutants' results", Remedy: "delete it, and they are measured again", Version: 1, MaxBytes: 1 << 30,
}

// results is a stored file, which docs/formats.md describes. Each stands by itself, and all in a folder add up.
type results struct {
	Version   int              `json:"version"`
	Inputs    string           `json:"inputs"`
	Whole     string           `json:"whole"`
	Bodies    map[int]string   `json:"bodies"`
	Scenarios []storedScenario `json:"scenarios"`
	Mutants   []storedMutant   `json:"mutants"`
}

type storedScenario struct {
	Key     string        `json:"key"`
	Entered []int         `json:"entered"`
	Took    time.Duration `json:"nanoseconds"`
	// Survey holds only while nothing at all has changed.
	Survey *storedSurvey `json:"survey,omitempty"`
}

type storedSurvey struct {
	Cold       bool          `json:"cold,omitempty"`
	Wide       bool          `json:"wide,omitempty"`
	Usual      time.Duration `json:"usual"`
	Hits       int64         `json:"hits"`
	StartUp    time.Duration `json:"startUp"`
	WarmUp     time.Duration `json:"warmUp"`
	WarmUpHits int64         `json:"warmUpHits"`
}

type storedMutant struct {
	Key         string `json:"key"`
	Name        string `json:"name,omitempty"`
	AtLoad      bool   `json:"atLoad,omitempty"`
	AfterOthers bool   `json:"afterOthers,omitempty"`
	Entered     []int  `json:"entered"`
	// Outcomes has one of outcomeLetters for each scenario.
	Outcomes string `json:"outcomes"`
}

// outcomeLetters are in the order of the constants.
const outcomeLetters = ".?sku"

// Check implements input.Document.
func (r *results) Check() error {
	if r.Inputs == "" {
		return errors.New("it has no inputs")
	}
	for _, m := range r.Mutants {
		if len(m.Outcomes) != len(r.Scenarios) || strings.Trim(m.Outcomes, outcomeLetters) != "" {
			return fmt.Errorf("the outcomes of mutant %.40q do not fit the scenarios", m.Key)
		}
	}
	return nil
}

func isResults(path string) bool {
	matches, _ := filepath.Match("mutants*.json", filepath.Base(path)) // the pattern is sound
	return matches
}

func (e *Engine) resultsFolder() (string, error) {
	if e.Results != "" {
		if err := os.MkdirAll(e.Results, 0o755); err != nil {
			return "", fmt.Errorf("--results %s: %s; give a folder that can be written", e.Results, input.Reason(err))
		}
		return e.Results, nil
	}
	folder, err := cache.Folder("mutants")
	if err != nil {
		return "", err
	}
	folder = filepath.Join(folder, cache.Key(e.Run.Dir, e.prints.inputs))
	cache.Touch(folder)
	return folder, os.MkdirAll(folder, 0o700)
}

// load takes over what still holds of all stored results. A damaged file is an error only in the user's own folder.
func (e *Engine) load() error {
	folder, err := e.resultsFolder()
	if err != nil {
		return err
	}
	entries, _ := os.ReadDir(folder) // it has just been made
	for _, entry := range entries {
		var r results
		if !isResults(entry.Name()) {
			continue
		}
		switch err := resultsFormat.Read(filepath.Join(folder, entry.Name()), &r); {
		case err != nil && e.Results != "":
			return err
		case err == nil && r.Inputs == e.prints.inputs:
			e.adopt(&r)
		case err == nil && entry.Name() != e.resultsName():
			e.warn(filepath.Join(folder, entry.Name()) + " is from other sources, another command or " +
				"another version of bddup, and was not used")
		}
	}
	return nil
}

// holds returns a test of whether the functions that a run entered are all as they were.
func (e *Engine) holds(r *results) func(entered []int) bool {
	same := maps.Equal(r.Bodies, e.prints.bodies)
	return func(entered []int) bool {
		return same || entered != nil && !slices.ContainsFunc(entered, func(id int) bool {
			return id == anyFunction || r.Bodies[id] != e.prints.bodies[id]
		})
	}
}

func (e *Engine) adopt(r *results) {
	holds, unchanged := e.holds(r), r.Whole == e.prints.whole
	byKey := map[string]*scenario{}
	for i, key := range e.prints.scenarios {
		byKey[key] = e.scenarios[i]
	}
	columns := make([]*scenario, len(r.Scenarios))
	for i, stored := range r.Scenarios {
		if s := byKey[stored.Key]; s != nil && holds(stored.Entered) {
			columns[i], s.took = s, cmp.Or(s.took, stored.Took)
			if s.entered.add(stored.Entered, nil); unchanged && stored.Survey != nil {
				s.adoptSurvey(stored.Survey)
			}
		}
	}
	for _, stored := range r.Mutants {
		if !holds(stored.Entered) {
			continue
		}
		m := e.keyed(stored.Key)
		if unchanged && stored.Name != "" {
			m = cmp.Or(e.named(stored.Name), m)
		}
		m.adopt(stored, columns, func(i int) bool { return unchanged && r.Scenarios[i].Survey != nil })
	}
}

func (s *scenario) adoptSurvey(v *storedSurvey) {
	s.surveyed, s.cold, s.wide = true, s.cold || v.Cold, s.wide || v.Wide
	s.usual, s.hits = max(s.usual, v.Usual), max(s.hits, v.Hits)
	g := s.group
	g.startUp = max(g.startUp, v.StartUp)
	g.warmUp, g.warmUpHits = max(g.warmUp, v.WarmUp), max(g.warmUpHits, v.WarmUpHits)
}

// adopt takes stored outcomes. Where two files disagree, the outcome is unclear.
func (m *mutant) adopt(stored storedMutant, columns []*scenario, surveyed func(column int) bool) {
	if stored.AtLoad && !m.atLoad {
		m.atLoad = true
		clear(m.outcomes)
	}
	m.entered.add(stored.Entered, nil)
	m.afterOthers = m.afterOthers || stored.AfterOthers
	for i, s := range columns {
		o := Outcome(strings.IndexByte(outcomeLetters, stored.Outcomes[i]))
		if s == nil || o == Unreached {
			continue
		}
		m.reached[s.index] = m.reached[s.index] || surveyed(i)
		if m.atLoad && surveyed(i) {
			s.group.atLoad[m] = true
		}
		switch known := m.outcomes[s.index]; {
		case o == Untried || m.atLoad && !stored.AtLoad:
		case known == Unreached:
			m.outcomes[s.index] = o
		case known != o:
			m.outcomes[s.index] = Unclear
		}
	}
}

// snapshot leaves out unfit scenarios, so that they get another chance.
func (e *Engine) snapshot() *results {
	p := e.prints
	r := &results{Version: resultsFormat.Version, Inputs: p.inputs, Whole: p.whole, Bodies: p.bodies}
	columns := those(e.scenarios, func(s *scenario) bool { return s.unfit == "" && s.took > 0 })
	for _, s := range columns {
		entered, g := maps.Clone(s.entered), s.group
		maps.Copy(entered, g.entered)
		stored := storedScenario{Key: p.scenarios[s.index], Entered: entered.list(), Took: s.took}
		if s.surveyed {
			stored.Survey = &storedSurvey{s.cold, s.wide, s.usual, s.hits, g.startUp, g.warmUp, g.warmUpHits}
		}
		r.Scenarios = append(r.Scenarios, stored)
	}
	for _, key := range slices.Sorted(maps.Keys(e.mutants)) {
		m, letters := e.mutants[key], make([]byte, len(columns))
		for i, s := range columns {
			if letters[i] = outcomeLetters[m.outcomes[s.index]]; s.surveyed {
				letters[i] = outcomeLetters[m.outcome(s)]
			}
		}
		if strings.Trim(string(letters), outcomeLetters[:1]) != "" {
			stored := storedMutant{key, m.id, m.atLoad, m.afterOthers, m.entered.list(), string(letters)}
			r.Mutants = append(r.Mutants, stored)
		}
	}
	return r
}

func (e *Engine) resultsName() string {
	if e.Shard.Count > 1 {
		return fmt.Sprintf("mutants-%d-of-%d.json", e.Shard.Index, e.Shard.Count)
	}
	return "mutants.json"
}

// saveEvery bounds the work that is lost if bddup is killed.
const saveEvery = 15 * time.Second

func (e *Engine) saveNowAndThen(ctx context.Context) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if time.Since(e.saved) > saveEvery {
		e.save(ctx)
	}
}

// save is for a caller that holds mu, or runs alone. A run whose results cannot be kept is still of use.
func (e *Engine) save(ctx context.Context) {
	defer func() { e.saved = time.Now() }()
	if !e.prints.current(ctx) {
		e.warn("files of the project changed while mutants ran, so the later results are not kept")
		return
	}
	content, _ := json.Marshal(e.snapshot()) // plain data
	folder, err := e.resultsFolder()
	if err == nil {
		err = atomicfile.WriteBytes(filepath.Join(folder, e.resultsName()), append(content, '\n'))
	}
	if err != nil {
		e.warn("the results of mutants cannot be kept, so the next run starts over: " + err.Error())
	}
}
