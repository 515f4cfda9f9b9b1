package unfold

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/input"
)

// IndexName is the name of the index in the output folder.
const IndexName = "index.json"

var indexFormat = input.Format{Name: "index", Version: 1, MaxBytes: 256 << 20, Remedy: "give a new or empty folder"}

type index struct {
	Version  int      `json:"version"`
	Language string   `json:"language"`
	Methods  []Method `json:"methods"`
	Warnings []string `json:"warnings"`
}

func (x *index) Check() error {
	if x.Language == "" {
		return errors.New("it names no language")
	}
	return nil
}

// WriteJSON writes the index.
func (r *Result) WriteJSON(w io.Writer) error {
	x := index{indexFormat.Version, r.Language, r.Methods, append([]string{}, r.Warnings...)}
	_, err := io.WriteString(w, inert.JSON(x))
	return err
}

// methodFile matches the only files that an index can have removed.
var methodFile = regexp.MustCompile(`_feature/(line\d+\.go|Line\d+\.java)$`)

// earlierFiles returns what an earlier run wrote to a folder. It refuses a folder that is in other use.
func earlierFiles(out string) (map[string]bool, error) {
	files := map[string]bool{}
	entries, err := os.ReadDir(out)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return files, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w; give a new or empty folder", out, err)
	}
	var x index
	if err := indexFormat.Read(filepath.Join(out, IndexName), &x); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds files that bddup unfold did not write; give a new or empty folder", out)
	} else if err != nil {
		return nil, err
	}
	for _, m := range x.Methods {
		if filepath.IsLocal(m.File) && methodFile.MatchString(m.File) {
			files[m.File] = true
		}
	}
	return files, nil
}

// store removes the stale methods and then writes the index, so that a run
// which is killed leaves no method that the next run would not know.
func (r *Result) store(out string, contents [][]byte, stale map[string]bool) error {
	for _, m := range r.Methods {
		delete(stale, m.File)
	}
	for name := range stale {
		if err := os.Remove(filepath.Join(out, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			_ = os.Remove(filepath.Join(out, dir)) // it goes only if it is empty
		}
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(out, IndexName), r.WriteJSON); err != nil {
		return err
	}
	for i, m := range r.Methods {
		name := filepath.Join(out, m.File)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(name, contents[i]); err != nil {
			return err
		}
	}
	return nil
}
