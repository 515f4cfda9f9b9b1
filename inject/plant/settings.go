package plant

import (
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/bddup/bddup/internal/config"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/trace/runner"
)

// writeSettings replaces the copy's settings with those of this run. A baseline
// or a revision of the original would hide findings in the copy.
func (s *Site) writeSettings(top string) error {
	o := s.fromTop()
	settings := struct {
		Command []string `yaml:"command,omitempty,flow"`
		API     []string `yaml:"api,omitempty,flow"`
		Glue    []string `yaml:"glue,omitempty,flow"`
		Isolate bool     `yaml:"isolate,omitempty"`
	}{o.Command, o.API, o.Glue, s.Options.Isolate}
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

// Notice says that Commit saves the test command, or is empty if there is none.
func (s *Site) Notice() string {
	if len(s.fromTop().Command) == 0 {
		return ""
	}
	return "the test command is saved in " + filepath.Join(s.out, config.Name) + ", so that the copy runs without it"
}

// fromTop returns the options that run the project's suite from the top of the copy.
func (s *Site) fromTop() runner.Config {
	o := s.Options.Config
	if s.Project == "." {
		return o
	}
	o.Dir = s.original
	above := runner.Config{API: o.API, Glue: o.Glue}
	if r := s.Options.Runners.Likeliest(o.Dir, o.Command)[0]; r.FromAbove != nil {
		above = r.FromAbove(o, s.root)
	}
	if len(above.Command) == 0 && len(o.Command) > 0 {
		above.Command = append([]string{"sh", "-c", `cd "$0" && exec "$@"`, "./" + s.Project}, o.Command...)
	}
	return above
}
