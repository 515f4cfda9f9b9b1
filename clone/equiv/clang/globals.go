package clang

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// largestVariable bounds, in bytes, the globals that vary.
const largestVariable = 8 << 10

// settable reports whether a global can be an input.
func (g global) settable() bool {
	return g.ctype != nil && !g.holdsPointer() && g.obstacle(subject.BadParameter) == nil
}

// variables returns the globals that are inputs of a pair, in a's types: all that either uses, but for tables.
// If one of them reads state that no input can set, blind says so.
func variables(a, b *prepared) (all map[string]*ctype, blind string) {
	all = map[string]*ctype{}
	for _, pair := range [][2]*prepared{{b, a}, {a, b}} {
		p, other := pair[0], pair[1]
		if slices.ContainsFunc(p.closure.external, errno.MatchString) {
			blind = p.name + " uses errno, which is neither an input nor an output"
		}
		for _, g := range p.globals {
			name := g.symbol.name
			if g.constant {
				continue
			}
			reads, writes := accesses(p.closure.symbols, name)
			i := other.global(name)
			fits := g.settable() && g.size <= largestVariable &&
				(i < 0 || other.globals[i].settable() && other.globals[i].describe().Class == g.describe().Class)
			switch {
			case g.ctype == nil:
				// An array is most often a buffer or a cache, and calls in a row show if it is more.
				if reads && writes && !strings.HasPrefix(g.valueType(), "[") {
					blind = fmt.Sprintf("%s keeps state from call to call in %s, which no input can set", p.name, name)
				}
			case g.isTable():
			case fits:
				all[name] = g.ctype
			case reads:
				blind = fmt.Sprintf("%s reads the global %s, which no input can set", p.name, name)
			}
		}
	}
	return all, blind
}

var zeroed = regexp.MustCompile(` (zeroinitializer|null)(,|$)`)

// isTable reports whether a global is part of the code: an array or pointer with a value, which no given file changes.
func (g global) isTable() bool {
	value := g.lines[0][len(variable.FindString(g.lines[0]))+len(g.valueType()):]
	if at := zeroed.FindStringIndex(value); g.scalar() || g.kind == structure && g.settable() || at != nil && at[0] == 0 {
		return false
	}
	for _, u := range g.unit.peers {
		if own := u.plain.named[g.symbol.name]; u != g.unit && (g.local || own == nil || own.defined) {
			continue
		}
		var users []placed
		for _, s := range u.plain.symbols {
			users = append(users, placed{s, u})
		}
		if _, writes := accesses(users, g.symbol.name); writes {
			return false
		}
	}
	return true
}

var (
	operand     = regexp.MustCompile(`[@%][-\w$.]+`)
	instruction = regexp.MustCompile(`^  (?:(%[-\w$.]+) = )?(\w+) (?:volatile )?(\S+)`)
)

// accesses says what some symbols may do with a global. If its address gets away, they may do both.
func accesses(symbols []placed, global string) (reads, writes bool) {
	for _, s := range symbols {
		if !slices.Contains(s.uses, global) {
			continue
		} else if !s.function {
			return true, true
		}
		addresses := map[string]bool{"@" + global: true}
		isAddress := func(name string) bool { return addresses[name] }
		for _, line := range s.lines[1:] {
			m := instruction.FindStringSubmatch(line)
			if m == nil || !slices.ContainsFunc(operand.FindAllString(line, -1), isAddress) {
				continue
			}
			switch callee := references(line); {
			case m[2] == "getelementptr" || m[2] == "bitcast":
				addresses[m[1]] = true
			case m[2] == "load" || m[2] == "call" && callee != nil && reading.MatchString(callee[0]):
				reads = true
			case m[2] == "store" && scalarType.FindString(m[3]) == m[3] && !strings.HasSuffix(m[3], "*"):
				writes = true
			default:
				return true, true
			}
		}
	}
	return reads, writes
}
