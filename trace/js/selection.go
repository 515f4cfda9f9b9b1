package js

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

func plain(dir string) []string {
	if command, err := openProject(dir).testCommand(nil); err == nil {
		return command
	}
	return []string{"npx", "cucumber-js"}
}

// selection writes a rerun file. cucumber-js adds it to the paths that it has already,
// so each feature file is named, with a line on which no scenario can stand if none is kept.
func selection(o runner.Config, choices []runner.Choice, folder string) (runner.Selection, error) {
	const name = "@least.txt"
	command, err := openProject(o.Dir).testCommand(o.Command)
	if err != nil {
		return runner.Selection{}, err
	}
	var files []string
	lines := map[string]string{}
	for _, c := range choices {
		if _, known := lines[c.File]; !known {
			files, lines[c.File] = append(files, c.File), ""
		}
		if c.Keep {
			lines[c.File] += ":" + strconv.Itoa(c.Line)
		}
	}
	var content []byte
	for _, file := range files {
		if lines[file] == "" {
			lines[file] = ":0"
		}
		content = fmt.Appendf(content, "%s%s\n", file, lines[file])
	}
	if command = slices.Clone(command); command[0] == "npm" && !slices.Contains(command, "--") {
		command = append(command, "--")
	}
	file := filepath.Join(folder, name)
	if filepath.IsAbs(file) { // cucumber-js takes any such path as relative
		file = tree.Relative(o.Dir, file)
	}
	command = append(command, filepath.ToSlash(file))
	return runner.Selection{Files: map[string][]byte{name: content}, Command: command}, nil
}
