package clang

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// object is a file that is compiled for the runner.
type object struct {
	path   string
	module *module
	probes map[*symbol]*probes
}

func entryName(f *function) string { return fmt.Sprintf("bddup_entry_%x", f.name) }

// entry is C that calls f with the arguments in blocks 1 and up, and leaves its result in block 0.
func (f *function) entry() string {
	var args []string
	for i, p := range f.params {
		args = append(args, fmt.Sprintf("*(%s *)bddup_blocks[%d]", p.spelling(), i+1))
	}
	call := fmt.Sprintf("(%s)(%s);", f.name, strings.Join(args, ", "))
	if f.result.kind != void {
		call = storeResult(call, "bddup_blocks[0]")
	}
	const layout = "\n\n#undef %s\n__attribute__((no_sanitize(\"undefined\"))) void %s(char **bddup_blocks) { %s }\n"
	return fmt.Sprintf(layout, f.name, entryName(f), call)
}

// storeResult is C that makes a call and copies its result to an address.
func storeResult(call, to string) string {
	return "__auto_type bddup_result = " + call + " __builtin_memcpy(" + to + ", &bddup_result, sizeof bddup_result);"
}

func (l *language) compile(u *unit) (*object, error) {
	source := slices.Clone(u.source)
	for _, f := range u.functions {
		source = append(source, f.entry()...)
	}
	// The sanitizers' passes run in the second step, after the probes are in.
	sanitize := strings.Fields(`-w -fsanitize=address,undefined -fsanitize-trap=undefined
		-fno-sanitize=function,alignment,nonnull-attribute,pointer-overflow
		-fno-sanitize-address-use-after-scope -Xclang -disable-llvm-passes`)
	text, err := l.clang(u.dir, source, slices.Concat(u.flags, sanitize)...)
	if err != nil {
		return nil, err
	}
	o := &object{filepath.Join(l.scratch, fmt.Sprintf("%d.o", u.id)), parseModule(text), map[*symbol]*probes{}}
	in := instrumenter{unit: u, module: o.module, probes: o.probes, next: func() int { return int(l.probes.Add(1)) }}
	_, err = l.clang(l.scratch, []byte(in.run()),
		"-x", "ir", "-", "-c", "-o", o.path, "-w", "-O0", "-fPIC", "-fsanitize=address")
	return o, err
}

func (l *language) link(objects []string) (string, error) {
	slices.Sort(objects)
	once, _ := l.libraries.LoadOrStore(strings.Join(objects, "\n"), sync.OnceValues(func() (string, error) {
		path := filepath.Join(l.scratch, fmt.Sprintf("%d.so", l.files.Add(1)))
		args := append([]string{"-shared", "-o", path}, objects...)
		if runtime.GOOS == "darwin" {
			_, err := l.clang(l.scratch, nil, append(args, "-undefined", "dynamic_lookup")...)
			return path, err
		}
		for _, access := range strings.Fields("load1 load2 load4 load8 store1 store2 store4 store8") {
			args = append(args, "--wrap=__asan_report_"+access)
		}
		// The runner has loaded all the libraries that clang would add, and clang takes long to start.
		_, err := l.tool("ld", l.scratch, nil, args...)
		return path, err
	}))
	return once.(func() (string, error))()
}

// global is a variable or constant that a function uses.
type global struct {
	placed
	// ctype is nil unless it is a variable at file level, which alone can be an input or output.
	*ctype
}

// prepared is a function that is ready to run.
type prepared struct {
	*function
	language *language
	closure  *closure
	// command starts its runner.
	command []string
	globals []global
	// globalBytes is the size of those that are variables.
	globalBytes int
	// branches and comparisons number its probes from 0.
	branches, comparisons map[int]int
	probed                []probedBranch
	// hasStatics says that it keeps state in static locals or in the C library,
	// and reusable that it needs no new process for each input.
	hasStatics, reusable bool
	// follows says that an output may hold a pointer.
	follows bool
	// budget is the most steps in one execution. Of these, leastSteps are for what even the simplest inputs take.
	budget, leastSteps int64
	// plain returns the IR for the symbolic executor, and the name of the entry there.
	plain func() (*plainEntry, error)
}

// stepsPerSecond turns the time limit into steps. The machine takes hundreds of times as many,
// but boundary and random inputs often make loops that would use up any limit.
const stepsPerSecond = 100_000

func (l *language) Prepare(ctx context.Context, of *subject.Function) (subject.Prepared, error) {
	p, err := l.prepare(of.Own.(*function))
	if _, refused := errors.AsType[refusal](err); refused {
		return nil, unrunnable(notCompiled, "%s", of.Own.(*function).unit.explain(err))
	} else if err != nil {
		return nil, err
	}
	runner, err := l.runner()
	if err != nil {
		return nil, err
	}
	p.command[0] = runner

	if err := p.calibrate(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// calibrate gives a function the steps that it takes whatever its input, as to fill a table.
func (p *prepared) calibrate(ctx context.Context) error {
	calls := newGenerator(p.language.limits, p.params).simplest()
	for _, budget := range []int64{p.budget, 100 * p.budget} {
		var requests []request
		for _, c := range calls {
			requests = append(requests, p.request(c, 0, 0, budget))
		}
		answers, err := p.ask(ctx, requests)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(answers, func(a answer) bool { return a.ending == finished }); i >= 0 {
			p.leastSteps = 2 * answers[i].steps
			p.budget += p.leastSteps
			break
		}
		calls = calls[1:2]
	}
	return nil
}

func (l *language) prepare(f *function) (*prepared, error) {
	plain, _ := reach(f.unit, f.name, func(u *unit) *module { return u.plain })
	objects := map[*unit]*object{}
	var paths []string
	for _, u := range plain.units {
		o, err := u.native()
		if err != nil {
			return nil, err
		}
		objects[u], paths = o, append(paths, o.path)
	}
	library, err := l.link(paths)
	if err != nil {
		return nil, err
	}
	all, why := reach(f.unit, f.name, func(u *unit) *module { return objects[u].module })
	if why != nil {
		return nil, why
	}
	p := &prepared{function: f, language: l, closure: plain, reusable: true}
	p.budget = max(1000, int64(l.limits.Timeout.Seconds()*stepsPerSecond))
	p.plain = sync.OnceValues(p.compilePlain)
	p.numberProbes(all, objects)
	p.follows = f.result.holdsPointer() || slices.ContainsFunc(f.params, func(t *ctype) bool {
		return t.kind == pointer && t.elem.holdsPointer() || t.kind == structure && t.holdsPointer()
	})
	var names []string
	for _, s := range all.symbols {
		if s.function {
			continue
		}
		g, letter := global{placed: s}, "c"
		if !s.constant {
			letter, g.ctype = "w", s.unit.globalType(s.name)
			p.hasStatics = p.hasStatics || g.ctype == nil
			if g.ctype != nil {
				p.follows, p.globalBytes = p.follows || g.holdsPointer(), p.globalBytes+g.size
			}
		}
		p.globals, names = append(p.globals, g), append(names, letter+placeName(s.unit, s.name))
	}
	for _, name := range all.external {
		if !stateless.MatchString(name) && !printing.MatchString(name) {
			p.hasStatics, p.reusable = true, p.reusable && seeded.MatchString(name)
		}
		if !strings.HasPrefix(name, "llvm.") {
			names = append(names, "x"+name)
		}
	}
	flag := map[bool]string{false: "0", true: "1"}
	timeout := strconv.FormatInt(max(1, l.limits.Timeout.Milliseconds()), 10)
	p.command = append([]string{"", library, linkName(f.unit, entryName(f)), timeout,
		flag[p.reusable], flag[all.prints()], flag[p.follows], strconv.FormatInt(l.probes.Load()+1, 10)}, names...)
	return p, nil
}

func (p *prepared) numberProbes(all *closure, objects map[*unit]*object) {
	p.branches, p.comparisons = map[int]int{}, map[int]int{}
	for _, s := range all.symbols {
		if probes := objects[s.unit].probes[s.symbol]; s.function {
			for _, b := range probes.branches {
				b.Needed = b.Needed && s == all.symbols[0] // a helper may serve other callers too
				p.branches[b.probe], p.probed = len(p.probed), append(p.probed, b)
			}
			for _, id := range probes.comparisons {
				p.comparisons[id] = len(p.comparisons)
			}
		}
	}
}

// globalType returns the type of a variable at file level, or nil for any other.
func (u *unit) globalType(name string) *ctype {
	s := u.plain.named[name]
	if s == nil || u.plain.debug(s)["name"] != name {
		return nil
	}
	u.types.mu.Lock()
	defer u.types.mu.Unlock()
	return u.types.read(u.plain.debug(s)["type"])
}

func (p *prepared) Branches() []subject.Branch {
	all := make([]subject.Branch, len(p.probed))
	for i, b := range p.probed {
		all[i] = b.Branch
	}
	return all
}
