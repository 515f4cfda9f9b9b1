// Package probe is the code that runs inside a traced Go program. The build
// overlay places it in the standard library, where every module can import it,
// so it may use only the standard library, as of Go 1.21.
//
// It has two halves. Production code reports calls and branches. Glue reports
// each statement, and the probe follows the values through it as terms, to
// learn what is sent and what is checked. What it has no exact identity for is an
// event, and where it cannot follow, it leaves a gap.
//
// The probe calls no user code, lets no panic of its own escape, and does
// nothing unless BDDUP_STREAM is set. It cannot see inside libraries.
package probe

import (
	"bufio"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	streamVersion = 2
	parentVar     = "BDDUP_PARENT"
)

// The settings are read once, because a suite may clear its environment.
var (
	streamDir   = os.Getenv("BDDUP_STREAM")
	planFile    = os.Getenv("BDDUP_PLAN")
	showValues  = os.Getenv("BDDUP_VALUES") != ""
	countsCalls = os.Getenv("BDDUP_COUNT") != ""
	keepProgram = os.Getenv("BDDUP_KEEP") != ""
	parentID    = os.Getenv(parentVar)
	startPath   = os.Getenv("PATH")
	started     = time.Now()
	processID   = strconv.Itoa(os.Getpid()) + "-" + strconv.FormatInt(started.UnixNano(), 36)
	startDir, _ = os.Getwd()
	startArgs   = append([]string(nil), os.Args...)
	active      = streamDir != ""
)

// The overlay replaces these with the runtime's own where it has them.
var (
	goroutineID = goroutineIDFromStack
	atExit      = func(func()) {}
)

// mu guards the stream and all that production code reports.
var mu sync.Mutex

// Start runs before any user package is initialised. The overlay adds the call.
func Start() {
	// bddup moves the go command's work folder, and t.TempDir would follow it.
	if dir := os.Getenv("BDDUP_GOTMPDIR"); dir != "" && dir == os.Getenv("GOTMPDIR") {
		_ = os.Unsetenv("GOTMPDIR")
	}
	switch {
	case !active:
	case parentID == "":
		_ = os.Setenv(parentVar, processID) // on failure, subprocesses go untraced
	default:
		child = &subprocess{}
		takesCalls.Store(true)
		atExit(flushAtExit)
	}
}

// markerOf is the file by which a subprocess tells that it has probes.
func markerOf(pid string) string { return filepath.Join(streamDir, pid+".probes") }

// hadProbes reports whether a process that has ended wrote a stream. Its id may be used again.
func hadProbes(pid string) bool { return os.Remove(markerOf(pid)) == nil }

func goroutineIDFromStack() uint64 {
	var buf [40]byte
	var id uint64
	for _, c := range buf[len("goroutine "):runtime.Stack(buf[:], false)] {
		if c < '0' || c > '9' {
			break
		}
		id = id*10 + uint64(c-'0')
	}
	return id
}

type fields map[string]any

var stream *bufio.Writer

// streamFile reports a failed write by deleting a file, which works on a full disk.
// If the stream could not be created, it is nil and every write fails.
type streamFile struct{ file *os.File }

func (s streamFile) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	if err != nil {
		_ = os.Remove(filepath.Join(streamDir, "whole"))
	}
	return n, err
}

// emit adds a line to the stream. The caller holds mu.
func emit(line fields) {
	if stream == nil {
		f, _ := os.Create(filepath.Join(streamDir, processID+".ndjson"))
		_ = os.WriteFile(markerOf(strconv.Itoa(os.Getpid())), nil, 0o600) // without it, fewer commands are equal
		stream = bufio.NewWriterSize(streamFile{f}, 1<<16)
		emit(fields{
			"ev": "start", "version": streamVersion, "id": processID, "parent": parentID, "pid": os.Getpid(),
			"ppid": os.Getppid(), "time": started.UnixNano(), "dir": startDir,
		})
	}
	_ = json.NewEncoder(stream).Encode(line)
}

func flush() {
	if stream != nil {
		_ = stream.Flush()
	}
}

// saveProgram keeps the test binary, which go test deletes, so that scenarios
// can be run again without a build.
func saveProgram() {
	exe, err := os.Executable()
	if !keepProgram || err != nil {
		return
	}
	keepProgram = false
	dir := filepath.Join(streamDir, processID)
	saved := filepath.Join(dir, filepath.Base(exe))
	if os.Mkdir(dir, 0o700) != nil || os.Link(exe, saved) != nil && copyFile(exe, saved) != nil {
		return
	}
	command := []string{saved}
	for _, arg := range startArgs[1:] {
		if !strings.HasPrefix(arg, "-test.testlogfile=") {
			command = append(command, arg)
		}
	}
	emit(fields{"ev": "replay", "command": command, "env": []string{"PATH=" + startPath}})
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o700)
}
