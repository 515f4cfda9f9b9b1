package js

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

func (suite) Examine(ctx context.Context, o runner.Config, _ string, list *runner.Checklist) {
	p := openProject(o.Dir)
	p.examineCucumber(list)
	n, err := findNode(ctx)
	if err != nil {
		list.Addf("node", runner.Problem, "%v", err)
		return
	}
	list.Add(runner.Item{Name: "node", Status: runner.OK, Version: n.version, Detail: n.version + " (" + n.path + ")"})
	if command, err := p.testCommand(o.Command); err == nil {
		list.Command(command, o.Dir, o.Dir)
	} else if p.installed() != "" { // otherwise the cause has been named
		list.Addf("command", runner.Problem, "%v", err)
	}
	probe, err := installProbe(ctx)
	if err != nil {
		list.Addf("probe", runner.Problem, "%v", err)
		return
	}
	list.Addf("probe", runner.OK, "installed at %s", probe)
	if units, err := p.roles(ctx, n, probe, o); err != nil {
		list.Addf("api", runner.Warning, "the probe cannot list the roles: %v", err)
	} else {
		list.Roles(units)
	}
}

func (p project) examineCucumber(list *runner.Checklist) {
	const name = "cucumber-js"
	folder := p.installed()
	if folder == "" && p.hasPlugAndPlay() {
		list.Addf(name, runner.Warning, "only Yarn knows its version; bddup knows 7 to 13")
		return
	} else if folder == "" {
		list.Addf(name, runner.Problem, "%v", errNotInstalled)
		return
	}
	version := readManifest(folder).Version
	item := runner.Item{Name: name, Status: runner.OK, Version: version, Detail: version}
	if major, _ := versionOf(version); major < 7 || major > 13 {
		item.Status = runner.Problem
		item.Detail += ", and bddup knows 7 to 13; install one of those, or use --mode static"
	}
	list.Add(item)
}

// roles asks the probe what it takes each source file for.
func (p project) roles(ctx context.Context, n node, probe string, o runner.Config) ([]runner.Unit, error) {
	files := []string{}
	skip := func(folder string) bool {
		name := filepath.Base(folder)
		return name[0] == '.' || layout.Outputs[name] != ""
	}
	for file, entry := range tree.Files(p.dir, skip) {
		if entry.Type().IsRegular() && code.MatchString(file) && !isSetting(p.dir, file) {
			files = append(files, file)
		}
	}
	input, _ := json.Marshal(files) // plain data
	cmd := exec.CommandContext(ctx, n.path, filepath.Join(probe, "list-roles.js"))
	cmd.Stdin, cmd.Env = bytes.NewReader(input), append(os.Environ(), p.settings(o)...)
	output, err := cmd.Output()
	var roles []runner.Role
	if err == nil {
		err = json.Unmarshal(output, &roles)
	}
	var units []runner.Unit
	for i, role := range roles {
		folder, name := filepath.Split(files[i])
		units = append(units, runner.Unit{Package: runner.Relative(p.dir, folder), Name: name, Role: role})
	}
	return units, err
}

// isSetting reports whether a file only configures a tool or declares types.
func isSetting(dir, file string) bool {
	name := tree.Relative(dir, file)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "cucumber.") ||
		strings.Contains(name, ".config.") || strings.HasSuffix(name, ".d.ts")
}
