package godog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/trace/godog/internal/build"
	"github.com/bddup/bddup/trace/runner"
)

const (
	standInVar = "BDDUP_GO"
	overlayVar = "BDDUP_OVERLAY"
	coverTool  = "bddup-toolexec"
)

// standIn is what bddup needs to know when a team's command calls it as "go".
type standIn struct {
	Request build.Request
	Scratch string
	Overlay *build.Overlay
}

func installStandIn(s standIn) ([]string, error) {
	program, err := link(s.Scratch, "go")
	if err = cmp.Or(err, makeQuotable(s.Overlay, s.Scratch)); err != nil {
		return nil, err
	}
	settings, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	index, err := cache.Folder("index") // a relative setting would move with the command's folder
	return []string{
		"BDDUP_CACHE=" + filepath.Dir(index),
		standInVar + "=" + string(settings),
		"PATH=" + filepath.Dir(program) + string(os.PathListSeparator) + os.Getenv("PATH"),
	}, err
}

// StandIn acts as the go command, or as its -toolexec, if the process was
// started under one of those names. It reports whether it was.
func StandIn(ctx context.Context, args []string) (status int, was bool) {
	var command runner.Command
	var err error
	switch name := strings.TrimSuffix(filepath.Base(args[0]), ".exe"); {
	case name == "go" && os.Getenv(standInVar) != "":
		command, err = asGo(ctx, args[1:])
	case name == coverTool && len(args) > 1:
		command, err = asTool(args[1:])
	default:
		return 0, false
	}
	if err == nil {
		cmd := exec.Command(command.Args[0], command.Args[1:]...)
		cmd.Env = append(os.Environ(), command.Env...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
		err = cmd.Run()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 && command.Args != nil {
		return exit.ExitCode(), true
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "bddup:", err)
		return 2, true
	}
	return 0, true
}

// asGo gives the overlay to the commands that build, and takes it from the
// others: go mod tidy must not see it, and vet cannot work with it.
func asGo(ctx context.Context, args []string) (runner.Command, error) {
	var s standIn
	if err := json.Unmarshal([]byte(os.Getenv(standInVar)), &s); err != nil {
		return runner.Command{}, fmt.Errorf("cannot read %s: %w", standInVar, err)
	}
	// The command may have kept our GOFLAGS, added to them or replaced them.
	flags := os.Getenv("GOFLAGS")
	if ours := environment(s.Overlay, s.Overlay.GOFLAGS); len(ours) > 0 {
		flags = strings.ReplaceAll(flags, strings.TrimPrefix(ours[len(ours)-1], "GOFLAGS="), s.Overlay.GOFLAGS)
	}
	if err := os.Setenv("GOFLAGS", flags); err != nil {
		return runner.Command{}, err
	}
	verb, namesVersion := withoutFlag(args, "C"), strings.Contains(strings.Join(args, " "), "@")
	plain := runner.Command{Args: append([]string{s.Overlay.Go}, args...)}
	switch {
	case len(verb) == 0:
	case verb[0] == "test":
		dir, err := os.Getwd()
		if err != nil {
			return plain, err
		}
		s.Request.Dir = dir
		command, _, err := withOverlay(ctx, s.Request, s.Scratch, args)
		return command, err
	case verb[0] == "tool", !namesVersion && slices.Contains([]string{"build", "install", "run"}, verb[0]):
		// The command may have generated code since the first overlay was made.
		// Where none can be made now, go has the better message.
		if overlay, err := build.Prepare(ctx, s.Request); err == nil && makeQuotable(overlay, s.Scratch) == nil {
			plain.Env = environment(overlay, flags)
			if plain.Dir, _ = os.Getwd(); verb[0] == "build" || verb[0] == "install" {
				keepPrograms(ctx, plain, s.Scratch)
			}
		}
	}
	return plain, nil
}

// asTool hands the cover tool the files with probes. Left alone, it would read
// those on disk.
func asTool(args []string) (runner.Command, error) {
	if strings.TrimSuffix(filepath.Base(args[0]), ".exe") != "cover" {
		return runner.Command{Args: args}, nil
	}
	var overlay struct{ Replace map[string]string }
	content, err := os.ReadFile(os.Getenv(overlayVar))
	if err == nil {
		err = json.Unmarshal(content, &overlay)
	}
	for i, arg := range args {
		if replacement, ok := overlay.Replace[arg]; ok {
			args[i] = replacement
		}
	}
	return runner.Command{Args: args}, err
}
