package cli

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/internal/atomicfile"
	"github.com/bddup/bddup/internal/record"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

func (a *app) traceCommand() *cobra.Command {
	o := record.Options{Again: doubts(pat.Options{})}
	var out string
	var strict bool
	cmd := &cobra.Command{
		Use:     "trace [DIR] --out TRACES [-- TEST COMMAND]",
		Short:   "Run the suite and store its traces as XML",
		Example: "  bddup trace --out traces.xml\n  bddup trace --out traces.xml.gz -- make bdd",
	}
	flags := cmd.Flags()
	flags.StringVarP(&out, "out", "o", "", "the file to write; a name that ends in .gz is compressed")
	flags.BoolVar(&o.Values, "values", false, "keep readable values, secrets included, beside their digests")
	flags.BoolVar(&strict, "strict", false, "exit with 2 if a scenario failed, is pending or is undefined")
	recordFlags(flags, &o)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if args, o.Command, err = splitCommand(cmd, args); err != nil {
			return err
		}
		if o.Dir, err = projectDir(args); err != nil {
			return err
		}
		if err := cmp.Or(configure(cmd, &o, true), writable("--out", out)); err != nil {
			return err
		}
		set, err := a.record(cmd.Context(), o)
		if err != nil {
			return err
		}
		a.warn(set.Warnings)
		if err := writeTraces(out, set); err != nil {
			return err
		}
		passed := 0
		for _, s := range set.Scenarios {
			if s.Look == 1 && s.Status == trace.Passed {
				passed++
			}
		}
		a.say("bddup: wrote the traces of %d passed scenarios to %s", passed, out)
		return cmp.Or(aborted(set), usable(set, strict))
	}
	return cmd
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
	return nil
}

func writeTraces(path string, set *trace.Set) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if !strings.HasSuffix(path, ".gz") {
			return trace.Write(w, set)
		}
		compressed, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
		if err != nil {
			return err
		}
		return errors.Join(trace.Write(compressed, set), compressed.Close())
	})
}

// withTraces opens a trace file, compressed or not.
func withTraces(path string, read func(io.Reader) error) error {
	f, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w; make traces with bddup trace --out", err)
	}
	defer func() { _ = f.Close() }() // it was only read
	buffered := bufio.NewReader(f)
	if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" {
		return read(buffered)
	}
	plain, err := gzip.NewReader(buffered)
	if err != nil {
		return fmt.Errorf("%s is damaged: %w; record the traces again", path, err)
	}
	return read(plain)
}

// readTraces merges trace files.
func readTraces(paths []string) (*trace.Set, error) {
	all := &trace.Set{}
	for _, path := range paths {
		err := withTraces(path, func(r io.Reader) error {
			set, err := trace.Read(path, r)
			if err == nil {
				all.Scenarios, all.Warnings = append(all.Scenarios, set.Scenarios...), append(all.Warnings, set.Warnings...)
				all.Runner, all.Aborted = set.Runner, cmp.Or(all.Aborted, set.Aborted)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}
