//go:build install && unix

package install_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestPreCommit(t *testing.T) {
	t.Parallel()
	project := example(t, "lending").with("PRE_COMMIT_HOME=" + t.TempDir())
	project.write(".pre-commit-config.yaml", fmt.Sprintf(`repos:
  - repo: file://%s
    rev: %s
    hooks:
      - id: bddup
        args: [--since, HEAD]
      - id: bddup-full
        stages: [pre-push]
`, source, tag))
	project.run(0, "pre-commit", "install")
	project.run(0, "git", "add", "-A")
	requireText(t, project.run(0, "git", "commit", "-m", "no scenario"), "Skipped")

	project.write("features/new.feature", "Feature: New\n  Scenario: Open\n    Given an open library\n    Given Zed has \"Nana\" on loan\n")
	project.run(0, "git", "add", "-A")
	requireText(t, project.run(0, "git", "commit", "-m", "a new scenario"), "Passed")
	project.run(0, "git", "reset", "--hard", "HEAD^")

	project.addTwin()
	project.run(0, "git", "add", "-A")
	requireText(t, project.run(1, "git", "commit", "-m", "a twin"), "delete features/twin.feature:2", ": 1 can be deleted")

	requireText(t, project.run(1, "pre-commit", "run", "--hook-stage", "pre-push", "bddup-full"), fmt.Sprintf(": %d can be deleted", duplicates+1))
}

func TestGitLabExample(t *testing.T) {
	t.Parallel()
	var jobs map[string]struct {
		Before    []string `yaml:"before_script"`
		Script    []string
		Artifacts struct {
			Paths   []string
			Reports struct{ Codequality, Junit string }
		}
	}
	readYAML(t, "examples/ci/gitlab.yml", &jobs)
	job := jobs["bddup"]

	project := example(t, "lending")
	base := strings.TrimSpace(project.run(0, "git", "rev-parse", "HEAD"))
	project.addTwin()
	tools := t.TempDir()
	project.with("BDDUP_REPOSITORY=file://"+source, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+base, "TMPDIR="+tools).
		run(1, "sh", "-ec", strings.Join(append(job.Before, job.Script...), "\n"))

	var issues []struct{ Location struct{ Path string } }
	must(t, json.Unmarshal([]byte(project.read(job.Artifacts.Reports.Codequality)), &issues))
	if len(issues) != 1 || issues[0].Location.Path != "features/twin.feature" {
		t.Errorf("the code quality report has %v, want the twin alone", issues)
	}
	requireCount(t, project.read(job.Artifacts.Reports.Junit), "<failure ", 1)
	requireText(t, project.read(job.Artifacts.Paths[0]), "Two weeks once more")

	// A merged result holds what the target has gained, and the target's own pipeline only reports.
	project.run(0, "git", "add", "features")
	project.run(0, "git", "commit", "-qm", "The twin reaches the target")
	script := strings.ReplaceAll(strings.Join(job.Script, "\n"), "bddup check", "bddup check --mode static")
	script = `PATH=$(echo "$TMPDIR"/*/bin):$PATH` + "\n" + script
	target := strings.TrimSpace(project.run(0, "git", "rev-parse", "HEAD"))
	request := []string{"TMPDIR=" + tools, "CI_MERGE_REQUEST_DIFF_BASE_SHA=" + base}
	project.with(request...).run(1, "sh", "-ec", script)
	project.with(append(request, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA="+target)...).run(0, "sh", "-ec", script)
	project.with("TMPDIR="+tools).run(0, "sh", "-ec", script)
}
