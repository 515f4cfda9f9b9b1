package clang

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// probes are those in one function, by their numbers within the file.
type probes struct {
	branches    []probedBranch
	comparisons []int
}

type probedBranch struct {
	subject.Branch
	probe int
}

// instrumenter splices calls to the runner into a file's IR.
type instrumenter struct {
	unit   *unit
	module *module
	out    strings.Builder
	// next returns the number of a new probe.
	next   func() int
	values int
	opaque bool
	probes map[*symbol]*probes
}

var (
	// branch matches a use of a condition: to go one way, or as a number.
	branch     = regexp.MustCompile(`^(  (?:br|ret|%cond\d* = select|%[-\w$.]+ = zext) i1 )(%[-\w$.]+)(,.*| to i32.*|)$`)
	derivation = regexp.MustCompile(`^  (%[-\w$.]+) = (?:call [^@]*@([\w$.]+)\(|(?:icmp|xor) [^%]*(%[-\w$.]+),)`)
	jump       = regexp.MustCompile(`^  br label %([-\w$.]+)`)
	label      = regexp.MustCompile(`^([-\w$.]+):`)
	choice     = regexp.MustCompile(`^  switch (i\d+) (%[-\w$.]+),`)
	choiceCase = regexp.MustCompile(`^    i\d+ (-?\d+), label`)
	comparison = regexp.MustCompile(`^  %[-\w$.]+ = [if]cmp (\w+) (i8|i16|i32|i64|float|double) ` +
		`([-+%\w$.]+), ([-+%\w$.]+)(?:,|$)`)
	local      = regexp.MustCompile(`^  (%[-\w$.]+|%"[^"]*") = alloca (.*)`)
	localCount = regexp.MustCompile(`^, (i64 [%\w.]+)`)
	trap       = regexp.MustCompile(`call void @llvm\.ubsantrap\(i8 (\d+)\)`)
)

const runnerDeclarations = `
@bddup_fill = external global i8, align 16
declare void @bddup_step(i32)
declare i32 @bddup_fork(i32, i32, i32)
declare void @bddup_compare(i32, double, double)
declare void @bddup_undefined(i32)
declare void @llvm.memset.bddup(i8*, i8, i64, i1)
`

// linkName is that under which a file's symbol is linked. Files may define the same names, and those of the C library.
func linkName(u *unit, name string) string { return fmt.Sprintf("bddup.%d.%x", u.id, name) }

// placeName is that of the record of a global's address and size.
func placeName(u *unit, name string) string { return linkName(u, name) + ".place" }

func (in *instrumenter) run() string {
	m := in.module
	in.opaque = strings.Contains(string(m.text), " ptr ")
	renamed := map[string]string{}
	for _, s := range m.symbols {
		if strings.HasPrefix(s.name, "llvm.") || s.local {
			continue
		}
		if s.defined {
			renamed[s.name] = linkName(in.unit, s.name)
		} else if from := in.unit.provider(s.name); len(from) == 1 {
			renamed[s.name] = linkName(from[0], s.name)
		} else if replaced.MatchString(s.name) {
			renamed[s.name] = "bddup_" + s.name
		}
	}
	in.line("%s", strings.Join(m.types, "\n"))
	for _, s := range m.symbols {
		head := s.lines[0]
		switch {
		case strings.HasPrefix(s.name, "llvm."):
			in.line("%s", head)
		case s.function && s.defined:
			in.function(s)
		case s.function: // weak, so that what is missing costs only the functions that use it
			in.line("declare extern_weak %s", strings.TrimPrefix(strings.TrimPrefix(head, "declare "), "extern_weak "))
		case !s.defined:
			in.line("%s", strings.Replace(head, " = external ", " = extern_weak ", 1))
		default:
			in.global(s)
		}
	}
	in.line("%s", strings.Join(m.rest, "\n"))
	text := reference.ReplaceAllStringFunc(in.out.String(), func(found string) string {
		if to := renamed[irName(found)]; found[0] == '@' && to != "" {
			return "@" + to
		}
		return found
	}) + runnerDeclarations
	memset := "llvm.memset.p0i8.i64"
	if in.opaque {
		memset = "llvm.memset.p0.i64"
	}
	if m.named[memset] != nil {
		text = strings.Replace(text, "declare void @llvm.memset.bddup", "; ", 1)
	}
	return strings.ReplaceAll(text, "llvm.memset.bddup", memset)
}

func (in *instrumenter) line(format string, args ...any) { fmt.Fprintf(&in.out, format+"\n", args...) }

// value emits an instruction and returns its result.
func (in *instrumenter) value(format string, args ...any) string {
	in.values++
	name := fmt.Sprintf("%%bddup.%d", in.values)
	in.line("  %s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (in *instrumenter) pointerTo(t string) string {
	if in.opaque {
		return "ptr"
	}
	return t + "*"
}

func (in *instrumenter) sizeOf(t, count string) string {
	return fmt.Sprintf("ptrtoint (%[2]s getelementptr (%[1]s, %[2]s null, %[3]s) to i64)", t, in.pointerTo(t), count)
}

var threadLocal = regexp.MustCompile(`thread_local(\(\w+\))? `)

func (in *instrumenter) global(s *symbol) {
	head, t := variable.FindString(s.lines[0]), s.valueType()
	in.line("%s%s", threadLocal.ReplaceAllString(head, ""), s.lines[0][len(head):])
	in.line("@%s = constant { i8*, i64 } { i8* bitcast (%s %s to i8*), i64 %s }",
		placeName(in.unit, s.name), in.pointerTo(t), reference.FindString(head), in.sizeOf(t, "i64 1"))
}

func (in *instrumenter) function(s *symbol) {
	p := &probes{}
	in.probes[s] = p
	add := func(b subject.Branch) int {
		p.branches = append(p.branches, probedBranch{b, in.next()})
		return p.branches[len(p.branches)-1].probe
	}
	newBranch := func() int { return add(subject.Branch{}) }
	matched := matchResults(s)
	step := func(probe any) { in.line("  call void @bddup_step(i32 %v)", probe) }
	passed := map[string]bool{}
	for i, line := range s.lines {
		if strings.Contains(line, "!nosanitize") {
			in.line("%s", trap.ReplaceAllString(line, "call void @bddup_undefined(i32 $1)"))
			continue
		}
		if m := branch.FindStringSubmatch(line); m != nil {
			fork := subject.Branch{Fork: true, Needed: matched[m[2]]}
			holds := in.value("zext i1 %s to i32", m[2])
			way := in.value("call i32 @bddup_fork(i32 %s, i32 %d, i32 %d)", holds, add(fork), add(fork))
			line = m[1] + in.value("trunc i32 %s to i1", way) + m[3]
		} else if m := jump.FindStringSubmatch(line); m != nil && passed[m[1]] {
			step(0)
		} else if m := comparison.FindStringSubmatch(line); m != nil {
			in.compare(p, m[1], m[2], m[3], m[4])
		} else if m := choice.FindStringSubmatch(line); m != nil && !strings.HasPrefix(m[2], "%cleanup.dest") {
			taken := fmt.Sprint(newBranch())
			for _, next := range s.lines[i+1:] {
				c := choiceCase.FindStringSubmatch(next)
				if c == nil {
					break
				}
				in.compare(p, "eq", m[1], m[2], c[1])
				equal := in.value("icmp eq %s %s, %s", m[1], m[2], c[1])
				taken = in.value("select i1 %s, i32 %d, i32 %s", equal, newBranch(), taken)
			}
			step(taken)
		}
		in.line("%s", line)
		if m := label.FindStringSubmatch(line); m != nil {
			if passed[m[1]] = true; len(passed) == 1 {
				step(newBranch())
			}
		} else if m := local.FindStringSubmatch(line); m != nil && !strings.HasSuffix(m[1], ".addr") {
			in.fill(m[1], m[2])
		}
	}
}

// matchResults returns the values that say whether a library function has found a match.
func matchResults(s *symbol) map[string]bool {
	values := map[string]bool{}
	for _, line := range s.lines {
		if m := derivation.FindStringSubmatch(line); m != nil && (values[m[3]] || matching.MatchString(m[2])) {
			values[m[1]] = true
		}
	}
	return values
}

func (in *instrumenter) compare(p *probes, predicate, t, left, right string) {
	wide := func(operand string) string {
		switch {
		case t == "double":
			return operand
		case t == "float":
			return in.value("fpext float %s to double", operand)
		case predicate[0] == 'u':
			return in.value("uitofp %s %s to double", t, operand)
		}
		return in.value("sitofp %s %s to double", t, operand)
	}
	probe := in.next()
	p.comparisons = append(p.comparisons, probe)
	in.line("  call void @bddup_compare(i32 %d, double %s, double %s)", probe, wide(left), wide(right))
}

// fill sets a new local to the runner's pattern. An outcome that follows the pattern has read it.
func (in *instrumenter) fill(name, allocated string) {
	t := leadingType(allocated)
	count, to := localCount.FindStringSubmatch(allocated[len(t):]), in.pointerTo(t)
	if count == nil && (t == "ptr" || strings.HasSuffix(t, "*") || scalarType.FindString(t) == t) {
		in.line("  store %s %s, %s %s", t, in.value("load %s, %s bitcast (i8* @bddup_fill to %[2]s)", t, to), to, name)
		return
	}
	size := in.sizeOf(t, "i64 1")
	if count != nil {
		size = in.value("mul %s, %s", count[1], size)
	}
	in.line("  call void @llvm.memset.bddup(i8* %s, i8 %s, i64 %s, i1 false)",
		in.value("bitcast %s %s to i8*", to, name), in.value("load i8, i8* @bddup_fill"), size)
}
