package build

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog/internal/instrument"
	"github.com/bddup/bddup/trace/godog/internal/mutate"
	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// Request says what to build an overlay for.
type Request struct {
	// Go is the go command, Dir the folder in which it runs, and Root the one
	// to which traces refer.
	Go, Dir, Root string
	// Flags are the build flags that decide which files are compiled.
	Flags     []string
	API, Glue []string
	// Strict makes a pattern that matches nothing an error.
	Strict bool
	// Programs asks for probes in the module's main packages in any case.
	Programs bool
	// Loose asks only for the probes that need no types.
	Loose bool
	// Mutants asks for mutants in production code, and for no probes but those in godog.
	Mutants bool
	// Spared are the places that get none, as package mutate spells them.
	Spared []string
}

// Overlay is a prepared build.
type Overlay struct {
	// File is the argument of -overlay. It is empty if there is no suite.
	File string
	// Go is the go command to use, with Env added to its environment.
	Go  string
	Env []string
	// GOFLAGS is the user's own setting.
	GOFLAGS string
	// Suites are the folders of the packages whose tests run godog.
	Suites []string
	// Broken is set if some package does not compile as it is.
	Broken bool
	// Sources is a digest of the Go files below Roots.
	Sources string
	Roots   []string
	// Needs are the cache entries that it refers to.
	Needs []string
	// These are as in a runner.Launch.
	Outlines  map[string]trace.Outline
	Embedded  []string
	Toolchain string
}

// An overlay of so many files takes more memory to make than is worth holding on to.
const manyFiles = 200

// Prepare returns the overlay for a request. It builds one only if a source
// file, the toolchain or bddup has changed.
func Prepare(ctx context.Context, r Request) (*Overlay, error) {
	t, err := findToolchain(ctx, r)
	if err != nil {
		return nil, err
	}
	index, err := cache.Folder("index")
	if err != nil {
		return nil, err
	}
	key := cache.Key(fmt.Sprintf("%#v %#v", r, *t), programIdentity())
	index = filepath.Join(index, key)
	var o Overlay
	if content, err := os.ReadFile(index); err == nil && json.Unmarshal(content, &o) == nil && o.current(t) {
		return &o, nil
	}
	p, err := loadProject(ctx, t, r)
	if err != nil {
		return nil, err
	}
	o = Overlay{Go: t.program, Env: t.env, GOFLAGS: t.GOFLAGS, Suites: p.suites, Roots: p.roots}
	o.Sources = digestSources(t, p.roots)
	if p.godog == nil {
		for _, pkg := range p.all {
			if pkg.Error != nil && pkg.ForTest != "" {
				return nil, fmt.Errorf("the tests of %s do not build:\n%s", pkg.ForTest, pkg.Error.Err)
			}
		}
		return &o, nil
	}
	if p.godog.Error != nil && p.godog.Dir == "" {
		return nil, fmt.Errorf("cannot load godog: %s", p.godog.Error.Err)
	}
	files, err := o.rewrite(ctx, t, p, r)
	if err != nil {
		return nil, err
	}
	if o.File, err = store(files); err != nil {
		return nil, err
	}
	o.Needs = append(o.Needs, filepath.Dir(o.File))
	if len(files) > manyFiles {
		debug.FreeOSMemory() // the syntax and types are garbage now, and the compiler comes next
	}
	if content, err := json.Marshal(o); err == nil && !o.Broken {
		_ = atomicfile.WriteBytes(index, content) // without it, the next run is slower
	}
	return &o, nil
}

func programIdentity() string {
	exe, _ := os.Executable()
	info, err := os.Stat(exe)
	if err != nil {
		return exe
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

func (o *Overlay) current(t *toolchain) bool {
	for _, entry := range o.Needs {
		if !cache.Touch(entry) {
			return false
		}
	}
	return o.Sources == digestSources(t, o.Roots)
}

func digestSources(t *toolchain, roots []string) string {
	sum := sha256.New()
	add := func(root, path string) { _, _ = fmt.Fprintln(sum, tree.Relative(root, path), tree.Sum(path)) }
	for _, root := range roots {
		for path, e := range tree.Files(root, isSkipped) {
			if strings.HasSuffix(path, ".go") || strings.HasPrefix(e.Name(), "go.") {
				add(root, path)
			}
		}
		add(root, filepath.Join(root, "vendor", "modules.txt"))
	}
	if t.GOWORK != "" {
		add(filepath.Dir(t.GOWORK), t.GOWORK)
		add(filepath.Dir(t.GOWORK), filepath.Join(filepath.Dir(t.GOWORK), "vendor", "modules.txt"))
	}
	return fmt.Sprintf("%x", sum.Sum(nil))[:24]
}

// rewrite returns the content of each file of the overlay, by the path that it stands for.
func (o *Overlay) rewrite(ctx context.Context, t *toolchain, p *project, r Request) (map[string][]byte, error) {
	files, err := o.hookLibraries(t, p, r)
	if err != nil {
		return nil, err
	}
	libraries, err := store(files)
	if err != nil {
		return nil, err
	}
	code, err := p.check(ctx, t, r, libraries)
	if err != nil {
		return nil, err
	}
	for _, pkg := range p.needed {
		o.Broken = o.Broken || pkg.Error != nil
	}
	r.Strict = r.Strict && !o.Broken
	if err := assignRoles(code.packages, p, r); err != nil {
		return nil, err
	}
	var own map[string][]byte
	if r.Mutants {
		own, o.Outlines = mutate.Rewrite(code.fset, code.packages, r.Spared)
	} else {
		for _, pkg := range code.packages {
			pkg.Loose = pkg.Loose || r.Loose
		}
		maps.Copy(files, p.unprobed(r.Root))
		own = instrument.Rewrite(code.fset, code.packages)
		o.noteBuild(t, p, code.packages)
	}
	maps.Copy(files, own)
	return files, nil
}

// hookLibraries returns the part of the overlay that does not depend on the user's code.
func (o *Overlay) hookLibraries(t *toolchain, p *project, r Request) (map[string][]byte, error) {
	files := map[string][]byte{}
	if r.Mutants {
		addToggle(files, t.GOROOT)
	} else {
		hookHTTP(files, t.GOROOT)
		hookUsage(files, t.GOROOT)
	}
	err := addProbe(files, t.GOROOT)
	dir := p.godog.Dir
	if err == nil && tree.Within(dir, t.GOMODCACHE) {
		dir, err = o.replaceGodog(files, t, p.godog, r.Flags)
	}
	if err != nil {
		return nil, err
	}
	patched, err := patchGodog(dir, p.godog.Module.Version)
	maps.Copy(files, patched)
	return files, err
}

// The runtime tells a goroutine's id and runs exit hooks, but only for the
// standard library, so these files cannot be part of package probe itself.
const (
	startWithRuntime = `//go:build go1.23

package probe

import "internal/runtime/exithook"

func init() {
	goroutineID = exithook.Goid
	atExit = func(f func()) { exithook.Add(exithook.Hook{F: f, RunOnFailure: true}) }
	Start()
}
`
	startPlain = "//go:build !go1.23\n\npackage probe\n\nfunc init() { Start() }\n"
)

func addProbe(files map[string][]byte, goroot string) error {
	dir := filepath.Join(goroot, "src", instrument.ProbePath)
	files[filepath.Join(dir, "start.go")] = []byte(startWithRuntime)
	files[filepath.Join(dir, "start_plain.go")] = []byte(startPlain)
	names, err := fs.Glob(probe.Source, "*.go")
	for _, name := range names {
		if name != "source.go" && !isTestFile(name) && err == nil {
			files[filepath.Join(dir, name)], err = probe.Source.ReadFile(name)
		}
	}
	return err
}

// replaceGodog points the build at a copy of godog outside the module cache,
// where the overlay may change it, and returns the copy's folder.
func (o *Overlay) replaceGodog(files map[string][]byte, t *toolchain, godog *listed, flags []string) (string, error) {
	dir, err := cache.Entry("godog", cache.Key(godog.Dir), func(draft, _ string) error {
		return tree.Copy(godog.Dir, draft, func(rel string) bool {
			return rel != "go.mod" && (filepath.Ext(rel) != ".go" || isTestFile(rel) || rel[0] == '_')
		})
	})
	if err != nil {
		return "", err
	}
	o.Needs = append(o.Needs, dir)
	path := cmp.Or(t.GOWORK, t.GOMOD)
	for _, flag := range append(strings.Fields(t.GOFLAGS), flags...) {
		if name, ok := strings.CutPrefix(flag, "-modfile="); ok {
			if path = name; !filepath.IsAbs(path) {
				path = filepath.Join(t.dir, path)
			}
		}
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if t.GOWORK != "" {
		work, err := modfile.ParseWork(path, content, nil)
		if err == nil {
			err = work.AddReplace(godogPath, "", dir, "")
			work.Cleanup()
			files[path] = modfile.Format(work.Syntax)
		}
		return dir, err
	}
	mod, err := modfile.Parse(path, content, nil)
	if err == nil {
		err = mod.AddReplace(godogPath, "", dir, "")
		mod.Cleanup()
		files[path] = modfile.Format(mod.Syntax)
	}
	return dir, err
}

// store puts files into the cache, and returns the argument of -overlay for them.
func store(files map[string][]byte) (string, error) {
	sum := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		_, _ = fmt.Fprintf(sum, "%q %x\n", path, sha256.Sum256(files[path]))
	}
	dir, err := cache.Entry("overlay", fmt.Sprintf("%.12x", sum.Sum(nil)), func(draft, final string) error {
		// Older go commands find a standard package that is only in an overlay
		// through their index, which takes no file younger than two seconds.
		earlier := time.Now().Add(-time.Minute)
		replace := map[string]string{}
		for path, content := range files {
			// Tools that report on a file go by its last name.
			name := filepath.Join(cache.Key(filepath.Dir(path)), filepath.Base(path))
			replace[path] = filepath.Join(final, name)
			if err := os.MkdirAll(filepath.Join(draft, filepath.Dir(name)), 0o700); err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(draft, name), content, 0o600); err != nil {
				return err
			}
			if err := os.Chtimes(filepath.Join(draft, name), earlier, earlier); err != nil {
				return err
			}
		}
		content, err := json.Marshal(map[string]any{"Replace": replace})
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(draft, "overlay.json"), content, 0o600)
	})
	return filepath.Join(dir, "overlay.json"), err
}
