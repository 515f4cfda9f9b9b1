package equiv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/input"
)

// Replayed is a counterexample that was run again.
type Replayed struct {
	A       subject.Place `json:"a"`
	B       subject.Place `json:"b"`
	Replays bool          `json:"replays"`
	Detail  string        `json:"detail"`
}

// Replays are those of one report.
type Replays []Replayed

// Write writes them as text or as JSON.
func (all Replays) Write(w io.Writer, format string) error {
	text := ""
	for _, r := range all {
		word := map[bool]string{true: "replays", false: "fails"}[r.Replays]
		text += inert.Text(fmt.Sprintf("%-7s  %s and %s: %s", word, where(r.A), where(r.B), r.Detail)) + "\n"
	}
	if format == "json" {
		text = inert.JSON(map[string]any{"version": version, "counterexamples": all})
	}
	_, err := io.WriteString(w, text)
	return err
}

// Failure returns an error unless all replay.
func (all Replays) Failure() error {
	if failed := len(slices.DeleteFunc(slices.Clone(all), func(r Replayed) bool { return r.Replays })); failed > 0 {
		return fmt.Errorf("%d of %d counterexamples do not replay", failed, len(all))
	}
	return nil
}

// Replay runs the counterexamples of a JSON report again. The sources are those
// that the report names, unless o has paths.
func Replay(ctx context.Context, path string, o Options) (Replays, error) {
	var d document
	if err := reportFormat.Read(path, &d); err != nil {
		return nil, err
	}
	d.Pairs = slices.DeleteFunc(d.Pairs, func(p Pair) bool { return p.Counterexample == nil })
	if len(d.Pairs) == 0 {
		return nil, fmt.Errorf("%s holds no counterexample; write it with --all --format json", path)
	}
	if len(o.Paths) == 0 {
		o.Paths = d.Settings.Paths
	}
	o.Limits.Elements, o.Limits.Timeout = d.Settings.Elements, time.Duration(d.Settings.TimeoutSeconds*float64(time.Second))
	o.Limits.CompileCommands = cmp.Or(o.Limits.CompileCommands, d.Settings.CompileCommands)
	o.Limits.ClassPath = append(o.Limits.ClassPath, d.Settings.ClassPath...)
	all := make([]Replayed, len(d.Pairs))
	for i, p := range d.Pairs {
		all[i] = Replayed{A: p.A, B: p.B, Detail: "one of the functions is no longer there, or cannot be run; " +
			"replay from the folder in which the report was made"}
	}
	return all, eachLanguage(ctx, o, newResult(o), func(s *search, functions []*subject.Function) error {
		functions = withInstances(functions)
		prepared := map[*subject.Function]*member{}
		for i, p := range d.Pairs {
			a, b := find(functions, p.A), find(functions, p.B)
			for _, f := range []*subject.Function{a, b} {
				if _, done := prepared[f]; !done && f != nil {
					ready, err := s.Prepare(ctx, f)
					if _, unrunnable := errors.AsType[*subject.Unrunnable](err); err != nil && !unrunnable {
						return err
					} else if prepared[f] = nil; err == nil {
						prepared[f] = &member{Prepared: ready, repeated: map[string]subject.Outcome{}}
					}
				}
			}
			if prepared[a] == nil || prepared[b] == nil || !p.fits(a, b) {
				continue
			}
			var err error
			if all[i].Replays, err = p.Counterexample.replays(ctx, prepared[a], prepared[b], p.Order); err != nil {
				return err
			}
			if all[i].Detail = p.contrast(); !all[i].Replays {
				all[i].Detail = "they no longer do this: " + all[i].Detail
			}
		}
		return nil
	})
}

var reportFormat = input.Format{
	Name: "report", Version: version, MaxBytes: 1 << 30,
	Remedy: "write one with bddup equiv --all --format json",
}

func (d *document) Check() error {
	if s := d.Settings; s.Elements < 1 || s.Elements > MaxElements || s.TimeoutSeconds <= 0 {
		return errors.New("it has not the settings of bddup equiv")
	}
	return nil
}

// find returns the function of that name in the file that is nearest to the line.
func find(functions []*subject.Function, at subject.Place) (nearest *subject.Function) {
	distance := func(f *subject.Function) int { return max(f.Line-at.Line, at.Line-f.Line) }
	for _, f := range functions {
		if f.File == at.File && f.Name == at.Name && (nearest == nil || distance(f) < distance(nearest)) {
			nearest = f
		}
	}
	return nearest
}

// fits reports whether a stored counterexample has a place for each parameter.
func (p Pair) fits(a, b *subject.Function) bool {
	n, c := len(a.Params), p.Counterexample
	for i := range p.Order {
		if !slices.Contains(p.Order, i) {
			return false
		}
	}
	return len(b.Params) == n && len(c.Input.Args) == n && (p.Order == nil || len(p.Order) == n) &&
		len(c.A.Args) <= n && len(c.B.Args) <= n
}
