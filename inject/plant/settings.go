package plant

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/bddup/bddup/internal/config"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/tree"
)

// writeSettings replaces the copy's settings with those of this run. A baseline
// or a revision of the original would hide findings in the copy.
func (s *Site) writeSettings(top string) error {
	settings := struct {
		Command []string `yaml:"command,omitempty,flow"`
		API     []string `yaml:"api,omitempty,flow"`
		Glue    []string `yaml:"glue,omitempty,flow"`
		Isolate bool     `yaml:"isolate,omitempty"`
	}{s.commandFromTop(), s.fromTop(s.Options.API), s.fromTop(s.Options.Glue), s.Options.Isolate}
	content, err := yaml.Marshal(settings)
	if err != nil {
		return err
	}
	file := filepath.Join(top, config.Name)
	if err := os.RemoveAll(file); err != nil || string(content) == "{}\n" {
		return err
	}
	return atomicfile.WriteBytes(file, content)
}

// fromTop respells the patterns that are paths.
func (s *Site) fromTop(patterns []string) []string {
	patterns = slices.Clone(patterns)
	for i, p := range patterns {
		if s.Project != "." && (strings.HasPrefix(p, "./") || strings.HasPrefix(p, "../") || strings.HasSuffix(p, ".go")) {
			patterns[i] = "./" + path.Join(s.Project, p)
		}
	}
	return patterns
}

// commandFromTop returns the command that runs the project's suite from the top
// of the copy, or nil if bddup finds it by itself.
func (s *Site) commandFromTop() []string {
	command := s.Options.Command
	switch {
	case s.Project == ".":
		return command
	case len(command) > 1 && command[0] == "go" && command[1] == "test" && !slices.Contains(command, "-C"):
		return slices.Concat(command[:2], []string{"-C", s.Project}, command[2:])
	case len(command) > 0:
		return append([]string{"sh", "-c", `cd "$0" && exec "$@"`, "./" + s.Project}, command...)
	case isJVM(s.original) && tree.HasAny(s.original, "pom.xml"):
		goal := "test"
		if bytes.Contains(read(s.original, "pom.xml"), []byte("maven-failsafe-plugin")) {
			goal = "verify"
		}
		command = append(s.wrapper("mvn"), "--batch-mode", "-Dmaven.test.failure.ignore=true", goal)
		if tree.HasAny(s.root, "pom.xml") && tree.MavenRoot(s.original) != s.original {
			return append(command, "--projects", s.Project, "--also-make")
		}
		return append(command, "--file", s.Project)
	case isJVM(s.original):
		return append(s.wrapper("gradle"), "--no-daemon", "--console=plain", "--project-dir", s.Project, "test")
	case tree.HasAny(s.root, "go.mod") && tree.HasAny(s.original, "go.mod"): // a nested module is not run unasked
		return []string{"go", "test", "-C", s.Project, "./..."}
	}
	return nil
}

func (s *Site) wrapper(tool string) []string {
	if tree.HasAny(s.root, tool+"w") {
		return []string{"sh", "./" + tool + "w"}
	}
	return []string{tool}
}
