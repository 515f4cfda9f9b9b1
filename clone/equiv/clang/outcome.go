package clang

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// ending is how an execution ended, as the runner numbers it.
type ending int64

const (
	finished ending = iota
	undefined
	badAddress
	signalled
	exited
	outOfSteps
	outOfTime
	outOfMemory
	outOfStack
	outOfOutput
)

// checks name the undefined-behaviour sanitizer's, by clang's numbers.
var checks = map[int64]string{
	0: "signed overflow", 12: "signed overflow", 13: "signed overflow", 21: "signed overflow",
	5:  "a float that does not fit its integer",
	18: "an index out of bounds", 20: "a shift out of range",
	24: "an array whose length is not positive",
}

// traps are the checks whose fault ends a program that has no sanitizer.
var traps = map[int64]string{3: "division by zero, or its overflow", 22: "a null pointer"}

func (a answer) status() (subject.Status, string) {
	switch a.ending {
	case finished:
		return subject.Finished, ""
	case undefined:
		if trap, ok := traps[a.detail]; ok {
			return subject.Crashed, trap
		}
		return subject.Undefined, checks[a.detail]
	case badAddress:
		return subject.Undefined, "an invalid access to memory"
	case exited:
		return subject.Exited, fmt.Sprintf("with status %d", a.detail)
	case outOfSteps:
		return subject.TimedOut, fmt.Sprintf("more than %d steps", a.detail)
	case outOfTime:
		return subject.TimedOut, ""
	case outOfMemory:
		return subject.OverLimit, "memory"
	case outOfStack:
		return subject.OverLimit, "stack"
	case outOfOutput:
		return subject.OverLimit, "output"
	}
	return subject.Crashed, syscall.Signal(a.detail).String()
}

// fills are the patterns for memory that is not set: as numbers they are zero, positive and negative.
var fills = []byte{0, 0x55, 0xaa}

// batchSize bounds the answers that are held at once. Each may hold all the globals.
func (p *prepared) batchSize() int { return max(1, min(roundSize, 16<<20/(1+p.globalBytes))) }

func (p *prepared) Run(ctx context.Context, inputs []subject.Input, mode subject.Mode) ([]subject.Outcome, error) {
	outcomes := make([]subject.Outcome, len(inputs))
	var calls []call
	var places, alike []int
	for i, in := range inputs {
		c, ok := p.fit(in)
		if !ok {
			outcomes[i].Status = subject.Unfit
			continue
		}
		if p.ignoresArguments && len(c.Globals) == 0 {
			if alike = append(alike, i); len(alike) > 1 {
				continue
			}
		}
		calls, places = append(calls, c), append(places, i)
	}
	for batch := range slices.Chunk(calls, p.batchSize()) {
		done, err := p.run(ctx, batch, mode)
		if err != nil {
			return nil, err
		}
		for _, o := range done {
			outcomes[places[0]], places = o, places[1:]
		}
	}
	for _, i := range alike {
		outcomes[i] = outcomes[alike[0]]
	}
	return outcomes, nil
}

// run executes each call, and those that finish again with the other fills. A function with
// static locals is then called thrice in a row, for it may answer otherwise later.
func (p *prepared) run(ctx context.Context, calls []call, mode subject.Mode) ([]subject.Outcome, error) {
	var first, again []request
	for _, c := range calls {
		r := p.request(c, fills[0], 0, p.budget)
		if mode.Patient {
			r.budget *= subject.Patience
		}
		if mode.Avoid != nil {
			r.avoid = p.probed[*mode.Avoid].probe
		}
		first = append(first, r)
	}
	answers, err := p.ask(ctx, first)
	if err != nil {
		return nil, err
	}
	for i, r := range first {
		if answers[i].ending != finished {
			continue
		}
		again = append(again, r.with(0, fills[1]), r.with(0, fills[2]))
		if kept := r.with(keep, r.fill); p.hasStatics {
			again = append(again, kept, kept, r)
		}
	}
	more, err := p.ask(ctx, again)
	if err != nil {
		return nil, err
	}
	outcomes := make([]subject.Outcome, len(calls))
	for i, r := range first {
		if answers[i].ending != finished {
			outcomes[i] = p.outcome([]request{r}, answers[i:i+1])
			continue
		}
		outcomes[i] = p.outcome([]request{r, again[0], again[1]}, []answer{answers[i], more[0], more[1]})
		if again, more = again[2:], more[2:]; p.hasStatics {
			p.addLater(&outcomes[i], r, more[:3])
			again, more = again[3:], more[3:]
		}
	}
	return outcomes, nil
}

func (r request) with(flags int64, fill byte) request {
	r.flags, r.fill = flags, fill
	return r
}

// addLater adds to a result what a second or third call did, if that was something else.
func (p *prepared) addLater(o *subject.Outcome, r request, answers []answer) {
	if o.Status != subject.Finished || len(o.Globals) > 0 {
		return
	}
	once := p.outcome([]request{r}, answers[:1])
	for i := 1; i < len(answers) && answers[i].ending == finished; i++ {
		if later := p.outcome([]request{r}, answers[i:i+1]); subject.Differ(once, later, nil) {
			parts := append([]string{later.Result, later.Printed}, later.Args...)
			parts = slices.DeleteFunc(parts, func(s string) bool { return s == "" })
			o.Result = strings.TrimSpace(fmt.Sprintf("%s (in call %d: %s)", o.Result, i+1, strings.Join(parts, ", ")))
			return
		}
	}
}

// outcome joins executions of one call that differ in their fill.
func (p *prepared) outcome(requests []request, answers []answer) subject.Outcome {
	a := answers[0]
	o := subject.Outcome{Covered: a.covered}
	if o.Status, o.Detail = a.status(); a.ending != finished {
		return o
	}
	unset := subject.Outcome{Status: subject.Undefined, Detail: "it reads memory that was not set"}
	var all [][][]piece
	for i, b := range answers {
		if b.ending != finished || b.steps != a.steps || !slices.Equal(a.covered, b.covered) ||
			!bytes.Equal(a.stdout, b.stdout) || !bytes.Equal(a.stderr, b.stderr) {
			return unset
		}
		values, dangling := p.values(requests[i], b)
		if dangling {
			return subject.Outcome{Status: subject.Undefined, Detail: "it leaves a pointer to no object that is known to live"}
		}
		all = append(all, values)
	}
	for i := range all[0] {
		text, ok := agree(all, i)
		switch param := i - 1; {
		case !ok:
			return unset
		case text == "":
		case i == 0:
			o.Result = text
		case param < len(p.params):
			if o.Args == nil {
				o.Args = make([]string, len(p.params))
			}
			o.Args[param] = text
		default:
			if o.Globals == nil {
				o.Globals = map[string]string{}
			}
			o.Globals[p.globals[param-len(p.params)].symbol.name] = text
		}
	}
	printed := string(a.stdout)
	if len(a.stderr) > 0 {
		printed += "\n[standard error]\n" + string(a.stderr)
	}
	if !utf8.ValidString(printed) {
		printed = "[bytes] " + strconv.QuoteToASCII(printed)
	}
	o.Printed = shorten(printed)
	return o
}

// values returns the result, then each parameter, then each global. What did not change is nil.
func (p *prepared) values(r request, a answer) (values [][]piece, dangling bool) {
	before, after := states(r, a)
	changed := func(t *ctype, at uint64) []piece {
		old, _ := before.find(at)
		now, found := after.find(at)
		if !found || len(now.bytes) < t.size || len(old.bytes) < t.size ||
			!t.holdsPointer() && bytes.Equal(old.bytes, now.bytes) {
			return nil
		}
		if t.kind == array && !t.elem.character && !t.holdsPointer() {
			after.pieces = nil
			after.changes(t, "", old.bytes, now.bytes)
			return after.pieces
		}
		sameText := func(a, b piece) bool { return a.text == b.text }
		if pieces := after.view(t, now.bytes); !slices.EqualFunc(pieces, before.view(t, old.bytes), sameText) {
			return pieces
		}
		return nil
	}
	values = make([][]piece, 1+len(p.params)+len(p.globals))
	for i, t := range p.params {
		if t.holdsPointer() {
			values[1+i] = changed(t, before.regions[1+i].at)
		}
	}
	for i, g := range p.globals {
		if g.ctype != nil && g.size > 0 {
			values[1+len(p.params)+i] = changed(g.ctype, a.globals[i].at)
		}
	}
	if p.result.kind != void {
		result, _ := after.find(before.regions[0].at)
		if len(result.bytes) < p.result.size {
			return nil, true
		}
		after.before = before
		values[0] = after.view(p.result, result.bytes)
	}
	return values, after.dangling
}

// agree returns the text of value i, unless it depends on the fill. It marks members and elements that were never set.
func agree(all [][][]piece, i int) (string, bool) {
	var text strings.Builder
	if slices.ContainsFunc(all, func(values [][]piece) bool { return len(values[i]) != len(all[0][i]) }) {
		return "", false
	}
	for j, first := range all[0][i] {
		same, filled := true, len(all) > 1
		for _, values := range all {
			same, filled = same && values[i][j].text == first.text, filled && values[i][j].filled
		}
		switch {
		case filled && (!same || first.text == "null"):
			text.WriteString("unset")
		case same:
			text.WriteString(first.text)
		default:
			return "", false
		}
	}
	return shorten(text.String()), true
}

const longestText = 2000

func shorten(text string) string {
	if len(text) <= longestText {
		return text
	}
	return fmt.Sprintf("%s… (%d bytes, SHA-256 %x)",
		strings.ToValidUTF8(text[:longestText], ""), len(text), sha256.Sum256([]byte(text)))
}
