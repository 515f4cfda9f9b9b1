// Package input opens the files that users name. Whatever a path leads to, the
// reader gets at most a stated number of bytes, or an error that names the file.
//
// A pipe is read like a file, for as long as the program that feeds it takes.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/bddup/bddup/internal/sys/scratch"
)

// pipeWait is how long a named pipe may be without a writer.
const pipeWait = 2 * time.Second

// Refusal is the error for a path that exists and is not read.
type Refusal struct {
	Path string
	// Reason gives the cause and what to do.
	Reason string
}

func (r *Refusal) Error() string { return r.Path + ": " + r.Reason }

// Open is os.Open for a file or a pipe. It refuses a folder, a device, which
// may have no end, and a pipe that nothing writes to, which would block.
func Open(path string) (*os.File, error) {
	switch info, err := os.Stat(path); {
	case err != nil, info.Mode().IsRegular():
		return os.Open(path)
	case info.IsDir():
		return nil, &Refusal{path, "it is a folder; name a file"}
	case info.Mode()&fs.ModeNamedPipe == 0:
		return nil, &Refusal{path, "it is a device or a socket; name a file"}
	}
	type result struct {
		file *os.File
		err  error
	}
	opened := make(chan result, 1)
	go func() { // after a refusal it waits on, while the program ends
		f, err := os.Open(path)
		opened <- result{f, err}
	}()
	select {
	case r := <-opened:
		return r.file, r.err
	case <-time.After(pipeWait):
		return nil, &Refusal{path, "it is a pipe that no program writes to; name a file"}
	}
}

// Read returns the content of what Open opens, unless that is over the limit.
func Read(path string, limit int64) ([]byte, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	if info.Size() <= limit {
		content.Grow(int(info.Size()) + bytes.MinRead)
		_, err = content.ReadFrom(io.LimitReader(f, limit+1))
	}
	if max(info.Size(), int64(content.Len())) > limit {
		return nil, &Refusal{path, fmt.Sprintf("it is larger than the limit of %d MiB; "+
			"check that it is the right file, or split it", limit>>20)}
	}
	return content.Bytes(), err
}

// Reason returns what an error of Open or Read says besides the path.
func Reason(err error) string {
	if r, ok := errors.AsType[*Refusal](err); ok {
		return r.Reason
	}
	return scratch.Cause(err).Error()
}
