package python

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"

	"github.com/bddup/bddup/trace/runner"
)

// Examine imports none of the project's code.
func (s suite) Examine(ctx context.Context, o runner.Config, _ string, list *runner.Checklist) {
	p := project{o.Dir}
	python, err := s.findInterpreter(ctx, p)
	if python.Path != "" {
		detail := python.Version + " (" + python.Path + ")"
		list.Add(runner.Item{Name: "python", Status: runner.OK, Version: python.Version, Detail: detail})
	}
	switch {
	case err == nil:
		list.Add(runner.Item{Name: s.name, Status: runner.OK, Version: python.Framework, Detail: python.Framework})
	case len(o.Command) > 0:
		list.Addf(s.name, runner.Warning, "the command must bring its own Python, since %v", err)
	default:
		list.Addf(s.name, runner.Problem, "%v", err)
	}
	commands, _ := s.commands(ctx, o) // the cause has been named
	for _, c := range commands {
		list.Command(c.Args, c.Dir, o.Dir)
	}
	env, noProbe := probeSettings(o)
	if noProbe != nil {
		list.Addf("probe", runner.Problem, "%v", noProbe)
	} else if err == nil {
		p.examineRoles(ctx, python, env, list)
	}
}

// listRoles drops the current folder from the path, so that no file there stands in for a library.
const listRoles = "import sys; del sys.path[0]; from bddup_probe import list_roles; list_roles.main()"

// examineRoles asks the probe what it takes each source file for.
func (p project) examineRoles(ctx context.Context, python interpreter, env []string, list *runner.Checklist) {
	names, _ := json.Marshal(slices.AppendSeq([]string{}, p.sources())) // plain data
	cmd := exec.CommandContext(ctx, python.Path, "-c", listRoles)
	cmd.Stdin, cmd.Env = bytes.NewReader(names), append(os.Environ(), env...)
	var units []runner.Unit
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, &units)
	}
	if err != nil {
		list.Addf("api", runner.Warning, "the probe cannot list the roles: %v", err)
		return
	}
	list.Roles(units)
}
