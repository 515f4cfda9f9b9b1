package probe

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Functions is the number of ids that functions can have. Few should share one, since that links their scenarios.
const Functions = 1 << 20

// page is how many ids share an entry of touched, which spares a search of them all after each scenario.
const page = 32

var (
	entered [Functions]byte
	touched [Functions / page]byte
)

// Ran notes that a function runs. All writers store the same value, so they need no lock.
//
//go:norace
func Ran(id int) {
	if entered[id] == 0 { // a store would take the memory from every other core
		entered[id], touched[id/page] = 1, 1
	}
}

// UsageLog hears from package os of each file and variable that is asked for, as the cache of go test does.
// It has a lock of its own, since the probe opens files too.
type UsageLog struct {
	sync.Mutex
	files, variables map[string]bool
	// opaque is set once a program has started. It may read anything, and may serve later scenarios.
	opaque bool
	// served has the addresses on which the process has listened, and elsewhere is set if the
	// present scenario has talked to another, or has used more than is listed.
	served    map[string]bool
	elsewhere bool
}

// usage is nil unless the overlay has connected it.
var usage *UsageLog

// maxUsed bounds the files of one scenario.
const maxUsed = 10_000

// NewUsageLog returns nil if nobody would read it, or if package testing wants the hook for itself.
func NewUsageLog() *UsageLog {
	for _, arg := range startArgs {
		if strings.Contains(arg, "test.testlogfile") {
			return nil
		}
	}
	if !active || parentID != "" {
		return nil
	}
	return &UsageLog{files: map[string]bool{}, variables: map[string]bool{}, served: map[string]bool{}}
}

// Getenv passes over the variables that tell where things lie on this machine.
func (u *UsageLog) Getenv(name string) {
	switch name {
	case "PWD", "PATH", "HOME", "TMPDIR", "GOTMPDIR":
		return
	}
	u.Lock()
	defer u.Unlock()
	if len(u.variables) < maxUsed && !strings.HasPrefix(name, "BDDUP_") {
		u.variables[name] = true
	}
}

// Chdir does nothing, since paths are made absolute as they come.
func (u *UsageLog) Chdir(string) {}

// Stat passes over the search for a program.
func (u *UsageLog) Stat(name string) {
	if !isNear("os/exec.findExecutable") {
		u.note(name)
	}
}

// Open passes over a file that is written anew, such as a report.
func (u *UsageLog) Open(name string) {
	switch {
	case isNear("os.Create", "os.WriteFile"):
	case !isNear("os.StartProcess"):
		u.note(name)
	case !slices.ContainsFunc(callers(), asksForTools):
		u.Lock()
		defer u.Unlock()
		u.opaque = true
	}
}

func (u *UsageLog) note(name string) {
	if name == "" { // it names no file, and would pass for the working folder
		return
	}
	if !filepath.IsAbs(name) {
		dir, _ := os.Getwd() // without it, the file is not found either
		name = filepath.Join(dir, name)
	}
	u.Lock()
	defer u.Unlock()
	if len(u.files) < maxUsed {
		u.files[name] = true
	} else {
		u.elsewhere = true
	}
}

// isNear reports whether one of some functions is among the nearest callers of a hook.
func isNear(functions ...string) bool {
	var pcs [4]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs[:])])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); slices.Contains(functions, frame.Function) {
			return true
		}
	}
	return false
}

var thisHost = regexp.MustCompile(`^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|):`)

// endpoint spells a net.Addr, without its host if that is this machine.
func endpoint(address any) string {
	if a, ok := address.(interface{ String() string }); ok {
		return thisHost.ReplaceAllString(a.String(), ":")
	}
	return ""
}

// Listens notes an address that the process serves.
func (u *UsageLog) Listens(address any) {
	u.Lock()
	defer u.Unlock()
	u.served[endpoint(address)] = true
}

// Reaches notes that the process dials an address, or writes to it.
func (u *UsageLog) Reaches(address any) {
	u.Lock()
	defer u.Unlock()
	u.elsewhere = u.elsewhere || !u.served[endpoint(address)]
}

// asksForTools reports whether a function is the one with which godog runs go env as it loads.
func asksForTools(function string) bool {
	return strings.HasPrefix(function, GodogPath) && strings.HasSuffix(function, ".findToolDir")
}

// take adds what was used since the last time to a line, unless that is not known.
func (u *UsageLog) take(line fields) fields {
	if u == nil {
		return line
	}
	u.Lock()
	defer u.Unlock()
	line["entered"], line["opaque"], u.elsewhere = takeEntered(), u.opaque || u.elsewhere, false
	line["files"], line["variables"] = takeNames(u.files), takeNames(u.variables)
	return line
}

func takeEntered() []int {
	ids := []int{}
	takeSet(touched[:], func(p int) {
		takeSet(entered[p*page:][:page], func(i int) { ids = append(ids, p*page+i) })
	})
	return ids
}

// takeSet clears each flag that is set, and visits its index.
//
//go:norace
func takeSet(flags []byte, visit func(int)) {
	for at := 0; ; at++ {
		next := bytes.IndexByte(flags[at:], 1)
		if next < 0 {
			return
		}
		at += next
		flags[at] = 0
		visit(at)
	}
}

func takeNames(set map[string]bool) (names []string) {
	for name := range set {
		names = append(names, name)
	}
	clear(set)
	slices.Sort(names)
	return names
}

// sendBetween tells what was used since the last scenario ended.
func sendBetween() {
	if usage != nil {
		line := usage.take(fields{"ev": "between"})
		mu.Lock()
		defer mu.Unlock()
		emit(line)
	}
}
