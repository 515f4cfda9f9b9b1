package godog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/trace/godog/internal/build"
	"github.com/bddup/bddup/trace/runner"
)

// flagValues returns the values that a go command line gives a flag.
func flagValues(args []string, name string) []string {
	var values []string
	for i, arg := range args {
		if arg == "-args" || arg == "--" {
			break
		}
		flag, value, joined := strings.Cut(arg, "=")
		switch {
		case flag != "-"+name && flag != "--"+name:
		case joined:
			values = append(values, value)
		case name == "race" || name == "cover":
			values = append(values, "true")
		case i+1 < len(args):
			values = append(values, args[i+1])
		}
	}
	return values
}

// withOverlay turns the arguments of a go test into the command that traces it.
func withOverlay(
	ctx context.Context, request build.Request, scratch string, args []string,
) (runner.Command, *build.Overlay, error) {
	command := runner.Command{Dir: request.Dir}
	if len(flagValues(args, "overlay")) > 0 {
		return command, nil, errors.New("the test command has an -overlay of its own, and go takes only one; " +
			"run it without")
	}
	overlay, err := build.Prepare(ctx, forGoTest(request, args))
	if err != nil {
		return command, nil, err
	}
	if err := makeQuotable(overlay, scratch); err != nil {
		return command, nil, err
	}
	dir := forGoTest(request, args).Dir
	args = withoutProfiles(args, dir, scratch)
	flags := flagsWithoutProfiles(overlay.GOFLAGS, dir, scratch)
	all := append(strings.Fields(flags), args...)
	if overlay.File != "" && len(flagValues(all, "toolexec")) == 0 && slices.ContainsFunc(all, isCoverFlag) {
		exe, err := link(scratch, coverTool)
		if err != nil {
			return command, nil, err
		}
		flags += " " + quoteFlag(`-toolexec="`+exe+`"`)
		command.Env = []string{overlayVar + "=" + overlay.File}
	}
	command.Args = append([]string{overlay.Go}, args...)
	if overlay.File != "" && len(flagValues(args, "vet")) > 0 {
		command.Args = withFlags(withoutFlag(command.Args, "vet"), "-vet=off")
	}
	if streams(overlay, args) {
		command.Args = withFlags(command.Args, "-bench=^$")
	}
	// A go command that is killed leaves its work folder behind.
	// A setting of the user's is in the overlay's, which wins.
	if overlay.File != "" {
		command.Env = append(command.Env, "GOTMPDIR="+scratch, "BDDUP_GOTMPDIR="+scratch)
	}
	command.Env = append(command.Env, environment(overlay, flags)...)
	if slices.Contains(args, "-c") || len(flagValues(args, "o")) > 0 {
		keepPrograms(ctx, command, scratch)
	}
	return command, overlay, nil
}

// streams reports whether go test should be asked for benchmarks that do not exist. It then passes a
// suite's output on instead of holding it all in memory, but it also runs one package at a time.
// A team's own script may read that output, so it gets what it asked for.
func streams(overlay *build.Overlay, args []string) bool {
	return len(overlay.Suites) == 1 && os.Getenv(standInVar) == "" &&
		len(flagValues(append(strings.Fields(overlay.GOFLAGS), args...), "bench")) == 0 &&
		!slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "...") })
}

// makeQuotable moves an overlay's index to scratch if its path has both kinds of quote, which GOFLAGS cannot carry.
func makeQuotable(overlay *build.Overlay, scratch string) error {
	if !strings.Contains(overlay.File, "'") || !strings.Contains(overlay.File, `"`) {
		return nil
	}
	original := overlay.File
	overlay.File = filepath.Join(scratch, "overlay-"+cache.Key(original)+".json")
	return atomicfile.Copy(original, overlay.File)
}

func isCoverFlag(arg string) bool {
	return strings.HasPrefix(strings.TrimLeft(arg, "-"), "cover") && arg[0] == '-'
}

// withFlags adds flags to a whole go test command. They follow the verb and -C, which go wants first.
func withFlags(command []string, flags ...string) []string {
	at := 1
	for verb := false; at < len(command); at++ {
		switch flag, _, joined := strings.Cut(command[at], "="); {
		case flag == "-C" || flag == "--C":
			if !joined && at+1 < len(command) {
				at++
			}
		case verb:
			return slices.Concat(command[:at], flags, command[at:])
		default:
			verb = true
		}
	}
	return slices.Concat(command, flags)
}

func withoutFlag(args []string, names ...string) []string {
	var rest []string
	for i := 0; i < len(args); i++ {
		switch flag, _, joined := strings.Cut(args[i], "="); {
		case !slices.ContainsFunc(names, func(name string) bool { return flag == "-"+name || flag == "--"+name }):
			rest = append(rest, args[i])
		case !joined:
			i++
		}
	}
	return rest
}

// environment makes every go command below a process build with the overlay.
// Vet cannot enter the probe's folder, which exists only in the overlay; a
// cached result would run nothing; and scenarios that run one at a time may
// outlast go test's default limit.
func environment(overlay *build.Overlay, flags string) []string {
	if overlay.File == "" {
		return nil
	}
	flags = "-timeout=0 " + flags + " -vet=off -count=1 " + quoteFlag("-overlay="+overlay.File)
	return append(slices.Clone(overlay.Env), "GOFLAGS="+flags)
}

// quoteFlag protects a flag in GOFLAGS, which knows quotes but no escapes.
func quoteFlag(flag string) string {
	switch {
	case !strings.ContainsAny(flag, " \t'\""):
		return flag
	case strings.Contains(flag, "'"):
		return `"` + flag + `"`
	}
	return "'" + flag + "'"
}

// link makes bddup answer to another name, in a folder of its own.
func link(scratch, name string) (string, error) {
	exe, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find bddup's own program file: %w", err)
	}
	path := filepath.Join(scratch, name, name+filepath.Ext(strings.TrimSuffix(exe, ".test")))
	if _, err := os.Lstat(path); err == nil {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	if err := os.Symlink(exe, path); err == nil || errors.Is(err, os.ErrExist) {
		return path, nil
	}
	return path, cmp.Or(atomicfile.Copy(exe, path), os.Chmod(path, 0o700)) // Windows lets few users make links
}
