package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/report"
)

// outputs are the reports that a run is to write.
type outputs struct {
	format string
	files  []string
	known  []string
}

func (o *outputs) register(flags *pflag.FlagSet, formats []string) {
	o.known = formats
	flags.StringVar(&o.format, "format", "text", "the format on standard output: "+strings.Join(o.known, ", "))
	flags.StringArrayVar(&o.files, "output", nil, "also write a report to a file, as FORMAT:PATH; may be repeated")
}

func (o *outputs) validate() error {
	return cmp.Or(oneOf("format", o.format, o.known...), validFiles("output", o.files, o.known))
}

func (o *outputs) paths() (paths []string) {
	for _, file := range o.files {
		_, path, _ := strings.Cut(file, ":")
		paths = append(paths, path)
	}
	return paths
}

// validFiles checks the values of a flag that takes FORMAT:PATH.
func validFiles(flag string, files, formats []string) error {
	seen := map[string]bool{}
	for _, file := range files {
		format, path, ok := strings.Cut(file, ":")
		if !ok || path == "" || seen[filepath.Clean(path)] {
			return fmt.Errorf("--%s %q: give each report a file of its own, as in %s:PATH", flag, file, formats[1])
		}
		seen[filepath.Clean(path)] = true
		if err := oneOf(flag, format, formats...); err != nil {
			return err
		}
		if err := writable("--"+flag, path); err != nil {
			return err
		}
	}
	return nil
}

// emit writes the report to standard output, and then to each file. One that fails does not cost the others.
func (o *outputs) emit(stdout io.Writer, write func(w io.Writer, format string, toFile bool) error) error {
	err := write(stdout, o.format, false)
	for _, file := range o.files {
		format, path, _ := strings.Cut(file, ":")
		err = errors.Join(err, atomicfile.Write(path, func(w io.Writer) error { return write(w, format, true) }))
	}
	return err
}

func (a *app) write(o *outputs, dir string, v *check.Verdict, advice bool) error {
	options := a.reportOptions()
	options.Advice, options.Warnings, options.Prefix, options.Align = advice, v.Warnings, repositoryPrefix(dir), v.Align
	options.Project, options.Date, options.Reran = filepath.Base(dir), time.Now(), v.Reran
	options.Source = func(file string) []byte {
		content, _ := os.ReadFile(filepath.Join(dir, file)) // stored traces may come without their project
		return content
	}
	return o.emit(a.stdout, func(w io.Writer, format string, toFile bool) error {
		options.Colour = options.Colour && !toFile
		return report.Write(w, format, v.Result, options)
	})
}

// repositoryPrefix returns the path of a folder from the root of its git repository.
func repositoryPrefix(dir string) string {
	if root := tree.Repository(dir); root != "" {
		return tree.Relative(root, dir)
	}
	return ""
}

// writable refuses a path that cannot take a file, before a long run is spent on it.
func writable(flag, path string) error {
	if path == "" {
		return fmt.Errorf("%s is missing; give the file to write", flag)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s %s is a folder; give the name of a file", flag, path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return atomicfile.Check(path)
}
