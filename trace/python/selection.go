package python

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/wire"
)

// Both runners take their arguments from a file whose name follows "@".
const listName = "least.txt"

// listed adds a file with the lines to a command.
func listed(command []string, folder string, lines []string) runner.Selection {
	return runner.Selection{
		Files:   map[string][]byte{listName: []byte(strings.Join(lines, "\n") + "\n")},
		Command: append(slices.Clone(command), "@"+path.Join(filepath.ToSlash(folder), listName)),
	}
}

// selectForBehave names files from the folder of the list, as behave reads them.
func selectForBehave(_ suite, o runner.Config, choices []runner.Choice, folder string) (runner.Selection, error) {
	from, p := folder, project{o.Dir}
	if !filepath.IsAbs(from) {
		from = filepath.Join(o.Dir, folder)
	}
	var lines []string
	for _, c := range choices {
		if c.Suite != choices[0].Suite {
			return runner.Selection{}, errors.New("one run of behave takes only one folder of steps")
		} else if c.Keep {
			lines = append(lines, fmt.Sprintf("%s:%d", tree.Relative(from, filepath.Join(o.Dir, c.File)), c.Line))
		}
	}
	if len(o.Command) == 0 {
		o.Command = append([]string{p.usualPython()}, p.behaveStart()...)
	}
	return listed(o.Command, folder, lines), nil
}

// selectForPytest needs pytest 8.2 or later, which reads such a file.
func selectForPytest(s suite, o runner.Config, choices []runner.Choice, folder string) (runner.Selection, error) {
	nodes, err := s.nodeIDs(o)
	if err != nil {
		return runner.Selection{}, fmt.Errorf("pytest did not list its tests: %w", err)
	}
	var lines []string
	for _, c := range choices {
		if c.Keep {
			lines = append(lines, nodes[wire.Place{Suite: c.Suite, URI: c.File, Line: c.Line}])
		}
	}
	if slices.Contains(lines, "") {
		return runner.Selection{}, errors.New("pytest has no test for one of the scenarios")
	}
	if len(o.Command) == 0 {
		o.Command = []string{project{o.Dir}.usualPython(), "-m", "pytest"}
	}
	return listed(o.Command, folder, lines), nil
}

// nodeIDs has pytest collect the suite, and returns its name for each scenario.
func (s suite) nodeIDs(o runner.Config) (map[wire.Place]string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	dir, err := scratch.NewPlain()
	if err != nil {
		return nil, err
	}
	defer dir.Remove()
	launch, err := s.Prepare(ctx, o, dir.Path)
	if err != nil {
		return nil, err
	}
	plan, list, c := filepath.Join(dir.Path, "plan.json"), filepath.Join(dir.Path, "nodes.json"), launch.Commands[0]
	if err := os.WriteFile(plan, []byte("[]"), 0o600); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env = c.Dir, slices.Concat(os.Environ(), c.Env, []string{
		"BDDUP_STREAM=" + dir.Path, "BDDUP_PLAN=" + plan, "BDDUP_NODE_IDS=" + list, "BDDUP_PARENT=",
	})
	failure := cmd.Run() // some other test may not be importable
	var tests []struct {
		wire.Place
		Node string
	}
	if content, _ := os.ReadFile(list); json.Unmarshal(content, &tests) != nil {
		return nil, errors.Join(errors.New("the probe wrote no list"), failure)
	}
	nodes := map[wire.Place]string{}
	for _, t := range tests {
		file, name, _ := strings.Cut(t.Node, "::")
		place := wire.Place{Suite: t.Suite, URI: tree.Relative(o.Dir, t.URI), Line: t.Line}
		nodes[place] = tree.Relative(o.Dir, file) + "::" + name
	}
	return nodes, nil
}
