package cli

import (
	"io"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/clone"
	"github.com/bddup/bddup/clone/report"
	"github.com/bddup/bddup/clone/syntax"
)

func (a *app) clonesCommand() *cobra.Command {
	var o clone.Options
	var out outputs
	cmd := &cobra.Command{
		Use:   "clones [PATH...]",
		Short: "Find copied code in C, C#, Go and Java",
		Long: "Find the functions, blocks or statements that are copies of each other: exact (type 1),\n" +
			"renamed (type 2) or edited (type 3). PATH is a file or a folder, by default the current one.\n\n" +
			"Exit status: 0 whatever is found, 2 if there is no source to read.",
		Example: "  bddup clones src/test/java\n  bddup clones . --language go --min-lines 10 --output html:clones.html",
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Variant, "variant", "full",
		"basic compares statements, flexible their parts, and full also sees through renaming and reordering")
	flags.StringVar(&o.Granularity, "granularity", "function",
		"what to compare: function, block, or sequence of statements")
	flags.Float64Var(&o.Threshold, "threshold", 0.3, "the share of a fragment that may differ")
	flags.IntVar(&o.MinLines, "min-lines", 5, "leave out shorter fragments")
	flags.IntVar(&o.MaxLines, "max-lines", 0, "leave out longer fragments; 0 is no limit")
	flags.StringVar(&o.Language, "language", "", "read only c, csharp, go or java")
	out.register(flags, report.Formats())
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := out.validate(); err != nil {
			return err
		}
		if len(paths) == 0 {
			paths = []string{"."}
		}
		r, err := clone.Detect(cmd.Context(), paths, o)
		if err != nil {
			return err
		}
		for _, u := range r.Unparsed {
			if u.Line == 0 {
				a.warnf("not compared: %s", u.Reason)
			}
		}
		options := report.Options{Version: version(), Colour: a.reportOptions().Colour, FromRoot: fromRepositoryRoot}
		options.Source = func(file string) string {
			text, _ := syntax.Read(file) // if it has gone since, the report does without its code
			return text
		}
		return out.emit(a.stdout, func(w io.Writer, format string, toFile bool) error {
			options.Colour = options.Colour && !toFile
			return report.Write(w, format, r, options)
		})
	}
	return cmd
}

// fromRepositoryRoot leaves the path of a file outside any repository as it is.
func fromRepositoryRoot(file string) string {
	if dir, err := filepath.Abs(filepath.Dir(file)); err == nil {
		if prefix := repositoryPrefix(dir); prefix != "" {
			return path.Join(prefix, path.Base(file))
		}
	}
	return file
}
