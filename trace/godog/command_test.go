package godog

import (
	"slices"
	"strings"
	"testing"
)

func TestIsGoTest(t *testing.T) {
	for command, want := range map[string]bool{
		"go test":               true,
		"/opt/go.exe test .":    true,
		"go -C sub test":        true,
		"go -C=sub test":        true,
		"go":                    false,
		"make test":             false,
		"go tool task test":     false,
		"go run ./build test":   false,
		"go -C test run ./main": false,
	} {
		if got := isGoTest(strings.Fields(command)); got != want {
			t.Errorf("%q: got %v", command, got)
		}
	}
}

func TestWithFlags(t *testing.T) {
	for command, want := range map[string]string{
		"go test":             "go test -new",
		"go test -v ./test":   "go test -new -v ./test",
		"go -C test test .":   "go -C test test -new .",
		"go test -C sub -v .": "go test -C sub -new -v .",
		"go test --C=sub":     "go test --C=sub -new",
	} {
		words := slices.Grow(strings.Fields(command), 1)
		if got := strings.Join(withFlags(words, "-new"), " "); got != want || strings.Join(words, " ") != command {
			t.Errorf("%q: got %q, and it is now %q", command, got, words)
		}
	}
}
