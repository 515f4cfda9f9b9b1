package godog

import (
	"strings"
	"testing"
)

func TestLinksOneProgram(t *testing.T) {
	for args, want := range map[string]bool{
		"":                                 true,
		"-tags bdd -run ^TestA$ ./bdd":     true,
		"--tags=bdd -v . --godog.tags=wip": true,
		". -args a b":                      true,
		"./...":                            false,
		"./a/bdd ./b/bdd":                  false,
		"-v ./a ./b":                       false,
		"-o x.test":                        false,
		"-ldflags=-X=a.b=c":                false,
		"-cover":                           false,
		"-cpuprofile cpu.out":              false,
		"-godog.tags wip":                  false,
	} {
		if got := linksOneProgram(strings.Fields(args)); got != want {
			t.Errorf("%q: got %v", args, got)
		}
	}
}
