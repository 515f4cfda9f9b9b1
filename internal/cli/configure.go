package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/config"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/record"
)

// configure gives the flags that were not set the values of the project's
// .bddup.yaml. It takes the test command from there too.
func configure(cmd *cobra.Command, o *record.Options) error {
	settings, err := config.Read(tree.Folder(o.Dir))
	for _, s := range settings {
		flag := cmd.Flags().Lookup(s.Key)
		if s.Key == "command" && len(o.Command) == 0 {
			o.Command = s.Values
		}
		if flag == nil || flag.Changed || s.Key == "version" {
			continue
		}
		if err := validChoice(s); err != nil {
			return fmt.Errorf("%s: %s", s.Where, strings.TrimPrefix(err.Error(), "--"))
		}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			err = list.Replace(s.Values)
		} else if value := s.Values[0]; s.Key == "baseline" && !filepath.IsAbs(value) {
			err = flag.Value.Set(filepath.Join(tree.Folder(o.Dir), value))
		} else {
			err = flag.Value.Set(value)
		}
		if err != nil {
			return fmt.Errorf("%s: %q is no value for %s; it takes a %s (%s)",
				s.Where, s.Values[0], s.Key, flag.Value.Type(), flag.Usage)
		}
	}
	return err
}

func validChoice(s config.Setting) error {
	switch s.Key {
	case "mode":
		return validMode(s.Values[0])
	case "fail-on":
		return validKinds(s.Values)
	case "exclude":
		return validFeatureOptions(gherkin.Options{Exclude: s.Values})
	case "language":
		return validFeatureOptions(gherkin.Options{Language: s.Values[0]})
	}
	return nil
}
