package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/trace/record"
)

// readProject reads "[DIR] [-- TEST COMMAND]", and then the project's .bddup.yaml.
func readProject(cmd *cobra.Command, args []string, o *record.Options) (err error) {
	if args, o.Command, err = splitCommand(cmd, args); err != nil {
		return err
	}
	if o.Dir, err = projectDir(args); err != nil {
		return err
	}
	return configure(cmd, o)
}

// readCheck is readProject for a command that compares scenarios. Further trace files may follow --traces.
func readCheck(cmd *cobra.Command, args []string, o *check.Options) (err error) {
	if args, o.Command, err = splitCommand(cmd, args); err != nil {
		return err
	}
	var folders []string
	for _, arg := range args {
		if info, err := os.Stat(arg); len(o.Traces) > 0 && (err != nil || !info.IsDir()) {
			o.Traces = append(o.Traces, arg)
		} else {
			folders = append(folders, arg)
		}
	}
	if o.Dir, err = projectDir(folders); err != nil {
		return err
	}
	switch err := configure(cmd, &o.Options); {
	case err != nil:
		return err
	case o.Gaps && o.Mode != check.Paper:
		return errors.New("--gaps belongs to the paper's algorithm; add --mode paper")
	case o.Mode == check.Static && len(o.Traces) > 0:
		return errors.New("--mode static reads feature files, not traces; drop --traces or choose another mode")
	}
	return cmp.Or(validMode(o.Mode), validFeatureOptions(o.Features), validKinds(o.FailOn))
}

// splitCommand parts the arguments from the test command after "--".
func splitCommand(cmd *cobra.Command, args []string) (own, command []string, err error) {
	switch dash := cmd.ArgsLenAtDash(); {
	case dash < 0:
		return args, nil, nil
	case dash == len(args):
		return nil, nil, errors.New("-- must be followed by the command that runs the suite")
	default:
		return args[:dash], args[dash:], nil
	}
}

// projectDir returns the folder that the arguments name, absolute and without links.
func projectDir(args []string) (string, error) {
	if len(args) > 1 {
		return "", fmt.Errorf("%q is one argument too many; give one folder, and put a test command after --", args[1])
	}
	dir := "."
	if len(args) == 1 {
		dir = args[0]
	}
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("%s does not exist; give the folder of the project", dir)
	}
	if err != nil {
		return "", fmt.Errorf("%s cannot be opened (%w); give the folder of the project", dir, err)
	}
	return resolved, nil
}
