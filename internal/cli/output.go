package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bddup/bddup/internal/atomicfile"
	"github.com/bddup/bddup/internal/tree"
	"github.com/bddup/bddup/report"
)

// outputs are the reports that a run is to write.
type outputs struct {
	format string
	files  []string
	advice bool
}

func (o *outputs) register(flags *pflag.FlagSet) {
	flags.StringVar(&o.format, "format", "text", "the format on standard output: "+strings.Join(report.Formats(), ", "))
	flags.StringArrayVar(&o.files, "output", nil, "also write a report to a file, as FORMAT:PATH; may be repeated")
	flags.BoolVar(&o.advice, "advice", false, "list the findings that do not gate too")
}

func (o *outputs) validate() error {
	seen := map[string]bool{}
	for _, file := range o.files {
		format, path, ok := strings.Cut(file, ":")
		if !ok || path == "" || seen[filepath.Clean(path)] {
			return fmt.Errorf("--output %q: give each report a file of its own, as in sarif:bddup.sarif", file)
		}
		seen[filepath.Clean(path)] = true
		if err := oneOf("output", format, report.Formats()...); err != nil {
			return err
		}
		if err := writable("--output", path); err != nil {
			return err
		}
	}
	return oneOf("format", o.format, report.Formats()...)
}

func (a *app) write(o *outputs, dir string, v *verdict) error {
	options := a.reportOptions()
	options.Advice, options.Warnings, options.Prefix, options.Align = o.advice, v.warnings, repositoryPrefix(dir), v.align
	options.Source = func(file string) []byte {
		content, _ := os.ReadFile(filepath.Join(dir, file)) // stored traces may come without their project
		return content
	}
	if err := report.Write(a.stdout, o.format, v.Result, options); err != nil {
		return err
	}
	options.Colour = false
	for _, file := range o.files {
		format, path, _ := strings.Cut(file, ":")
		if err := atomicfile.Write(path, func(w io.Writer) error { return report.Write(w, format, v.Result, options) }); err != nil {
			return err
		}
	}
	return nil
}

// repositoryPrefix returns the path of a folder from the root of its git repository.
func repositoryPrefix(dir string) string {
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if rel, err := filepath.Rel(root, dir); err == nil && tree.HasAny(root, ".git") {
			return filepath.ToSlash(rel)
		}
	}
	return ""
}
