package godog

import (
	"path/filepath"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/build"
	"github.com/bddup/bddup/trace/runner"
)

// This file says which files each kind of test command builds.

func isGoTest(command []string) bool {
	words := withoutFlag(command, "C")
	return len(words) > 1 && strings.TrimSuffix(filepath.Base(words[0]), ".exe") == "go" && words[1] == "test"
}

// request is for a go command that runs in the project's folder.
func (r *suite) request(program string, o runner.Config) build.Request {
	return build.Request{
		Go: program, Dir: o.Dir, Root: o.Dir, API: o.API, Glue: o.Glue,
		Strict: len(r.modules) == 1, Loose: r.loose, Mutants: r.mutants, Spared: r.spared,
	}
}

// forModule is for the default command of a module.
func forModule(request build.Request, m build.Module) build.Request {
	if request.Dir, request.Flags = m.Dir, nil; len(m.Tags) > 0 {
		request.Flags = []string{"-tags=" + strings.Join(m.Tags, ",")}
	}
	return request
}

// forTeam is for a command that is not go test, and so may build anything.
func (r *suite) forTeam(request build.Request) build.Request {
	request.Programs = true
	return forModule(request, r.modules[0])
}

// forGoTest is for a go test with these arguments, started in the request's folder.
func forGoTest(request build.Request, args []string) build.Request {
	start := request.Dir
	for _, dir := range flagValues(args, "C") {
		if request.Dir = dir; !filepath.IsAbs(dir) {
			request.Dir = filepath.Join(start, dir)
		}
	}
	request.Flags = nil
	for _, name := range []string{"tags", "mod", "modfile", "race"} {
		for _, value := range flagValues(args, name) {
			request.Flags = append(request.Flags, "-"+name+"="+value)
		}
	}
	return request
}
