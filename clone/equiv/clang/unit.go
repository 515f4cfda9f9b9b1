package clang

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// unit is a C file.
type unit struct {
	id   int64
	file string
	dir  string
	// source is the file without the functions that do not compile, which are in broken.
	source []byte
	broken []subject.LeftOut
	// flags are those with which it compiles.
	flags []string
	// prototypes are those of the other files' functions that it has not been given yet, by name.
	prototypes map[string]string
	// plain is its IR with debug information and without sanitizers.
	plain     *module
	types     *typeReader
	functions []*function
	// peers are all the files that were given.
	peers []*unit
	// native compiles it for the runner, once.
	native func() (*object, error)
}

const (
	largestFile = 8 << 20
	stdinName   = "<stdin>"
)

// lenient are the flags for all files. Without built-ins a file's own abs or strlen is the one that is called,
// and without contraction floats do not depend on the processor.
var lenient = strings.Fields(`-x c - -o - -S -emit-llvm -O0 -fPIC -fno-discard-value-names -ferror-limit=0
	-fno-builtin -ffp-contract=off -fgnu89-inline -fno-stack-protector -fno-common -U_FORTIFY_SOURCE -Wno-everything`)

// headers are added to a snippet that uses what they declare. Each is given with a pattern for those names.
var headers = []struct {
	name     string
	declares *regexp.Regexp
}{
	{"stdbool.h", words(`bool|true|false`)},
	{"stddef.h", words(`NULL|size_t|ptrdiff_t|wchar_t|offsetof`)},
	{"stdint.h", words(`u?int(_\w+?)?(\d+|ptr|max)_t|U?INT\w+_(MAX|MIN|C)|SIZE_MAX`)},
	{"limits.h", words(`U?(S?CHAR|SHRT|INT|L?LONG)_(MAX|MIN|BIT)`)},
	{"float.h", words(`(FLT|L?DBL)_\w+`)},
	{"stdarg.h", words(`va_\w+`)},
	{"sys/types.h", words(`ssize_t|off_t|uint|ulong|u_\w+`)},
	{"errno.h", words(`errno|ERANGE|EINVAL|EDOM|ENOMEM`)},
	{"assert.h", words(`assert`)},
	{"ctype.h", words(ctypeNames)},
	{"stdio.h", words(`\w*(printf|scanf)|f?(put|get)(s|c|char)|f(open|close|read|write|flush)|` +
		`perror|std(in|out|err)|FILE|EOF|BUFSIZ`)},
	{"stdlib.h", words(`(m|c|re)alloc|free|exit|abort|l{0,2}(abs|div)|ato(i|ll?|f)|strto\w+|` +
		`qsort|bsearch|s?rand(om)?|getenv|system|RAND_MAX|EXIT_\w+`)},
	{"string.h", words(`(str|mem|stp)[a-z_]+|bzero`)},
	{"math.h", words(`(a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p)?|pow|sqrt|cbrt|hypot|ceil|floor|` +
		`l{0,2}(round|rint)|trunc|f(abs|mod|min|max|ma|dim)|modf|(fr|ld)exp|copysign|remainder|nextafter|erfc?|` +
		`[lt]gamma)[fl]?|is(nan|inf|finite|normal)|signbit|M_\w+|NAN|INFINITY|HUGE_VAL`)},
	{"time.h", words(`time|clock|(time|clock)_t`)},
}

func words(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) }

var (
	diagnostic    = regexp.MustCompile(`(?m)^(.*?):(\d+):(\d+): (?:fatal )?error: (.*)$`)
	undeclared    = regexp.MustCompile(`(?:undeclared|unknown type|implicit)[^']*'(\w+)'`)
	missingHeader = regexp.MustCompile(`^'(.+)' file not found`)
)

// problem is an error that clang reports. offset is -1 unless it is in the file itself.
type problem struct {
	line, offset int
	message      string
}

func (u *unit) problems(said refusal) (all []problem) {
	starts := []int{0, 0}
	for line := range bytes.Lines(u.source) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	for _, m := range diagnostic.FindAllStringSubmatch(string(said), -1) {
		p := problem{offset: -1, message: m[4]}
		p.line, _ = strconv.Atoi(m[2])
		if column, _ := strconv.Atoi(m[3]); m[1] == stdinName && p.line < len(starts) {
			p.offset = starts[p.line] + column - 1
		}
		all = append(all, p)
	}
	return all
}

// load compiles a file for its types. It adds the headers and prototypes that a snippet lacks, takes a header that
// is missing as empty, and drops what still does not compile. The error may be a refusal.
func (l *language) load(u *unit) error {
	strict := "-Werror=implicit-function-declaration"
	var mended error
	for {
		flags := slices.Concat(u.flags, []string{"-g", "-femit-all-decls", strict})
		text, err := l.clang(u.dir, u.source, flags...)
		if err == nil && mended != nil && len(bodies(u.source))+len(u.broken) == 0 {
			return mended
		} else if err == nil {
			u.plain = parseModule(text)
			u.types = &typeReader{module: u.plain, known: map[string]*ctype{}}
			return nil
		}
		said, ok := errors.AsType[refusal](err)
		if !ok {
			return err
		}
		switch problems := u.problems(said); {
		case l.supplyHeaders(u, problems):
		case u.mend(problems):
			mended = cmp.Or(mended, err)
		case u.supplyPrototypes(problems):
		case strict != "-w" && strings.Contains(string(said), "implicit-function-declaration"):
			strict = "-w"
		case !u.dropBroken(problems):
			return err
		}
	}
}

// supplyHeaders reports whether it found a header to add.
func (l *language) supplyHeaders(u *unit, problems []problem) (added bool) {
	for _, p := range problems {
		if name := missingHeader.FindStringSubmatch(p.message); name != nil && filepath.IsLocal(name[1]) {
			dir := filepath.Join(l.scratch, fmt.Sprintf("headers-%d", u.id))
			stub := filepath.Join(dir, name[1])
			if _, err := os.Stat(stub); err == nil ||
				os.MkdirAll(filepath.Dir(stub), 0o700) != nil || os.WriteFile(stub, nil, 0o600) != nil {
				return false
			}
			u.flags = append(u.flags, "-idirafter", dir)
			return true
		}
		name := undeclared.FindStringSubmatch(p.message)
		if name == nil || slices.ContainsFunc(bodies(u.source), func(b body) bool { return b.name == name[1] }) {
			continue
		}
		for _, h := range headers {
			if h.declares.MatchString(name[1]) && !slices.Contains(u.flags, h.name) {
				u.flags, added = append(u.flags, "-include", h.name), true
			}
		}
	}
	return added
}

// dropBroken reports whether it found a function with an error. One whose head is sound stays declared.
func (u *unit) dropBroken(problems []problem) (dropped bool) {
	for _, b := range bodies(u.source) {
		for _, p := range problems {
			line := p.line
			if p.offset < 0 || line < b.first || line > b.last {
				continue
			}
			u.broken = append(u.broken, u.leftOut(b.name, b.line, notCompiled, fmt.Sprintf("line %d: %s", line, p.message)))
			if line > b.first+bytes.Count(u.source[b.start:b.open], []byte("\n")) {
				blank(u.source[b.open:b.end])
				u.source[b.open] = ';'
			} else {
				blank(u.source[b.start:b.end])
			}
			dropped = true
			break
		}
	}
	return dropped
}

func (u *unit) leftOut(name string, line int, kind, detail string) subject.LeftOut {
	return subject.LeftOut{Place: subject.Place{File: u.file, Line: line, Name: name}, Kind: kind, Detail: detail}
}

// explain words an error of clang's about this file.
func (u *unit) explain(err error) string { return strings.ReplaceAll(err.Error(), stdinName, u.file) }

// provider returns the given file that defines a name which u only declares.
// Of several it takes the nearest, and if that leaves a choice, it returns them all.
func (u *unit) provider(name string) (nearest []*unit) {
	if slices.ContainsFunc(u.broken, func(b subject.LeftOut) bool { return b.Name == name }) {
		return nil
	}
	best := -1
	for _, peer := range u.peers {
		if s := peer.plain.named[name]; peer == u || s == nil || !s.defined || s.local {
			continue
		}
		mine, theirs := strings.Split(u.dir+"/.", "/"), strings.Split(peer.dir+"/.", "/")
		shared := 0
		for shared < min(len(mine), len(theirs)) && mine[shared] == theirs[shared] {
			shared++
		}
		if shared > best {
			best, nearest = shared, nil
		}
		if shared == best {
			nearest = append(nearest, peer)
		}
	}
	return nearest
}
