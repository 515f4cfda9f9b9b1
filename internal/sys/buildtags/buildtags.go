// Package buildtags works out the build tags that a godog suite needs, so that
// the tracer and the readers of glue see the same files.
package buildtags

import (
	"bytes"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// reserved tags must never be set by hand.
var reserved = strings.Fields(`ignore tools race cgo unix linux darwin windows freebsd openbsd netbsd js wasm wasip1
	plan9 android ios solaris aix amd64 arm64 arm 386 riscv64 s390x ppc64le`)

// mostWords bounds the tags of one file, since each choice of them is tried.
const mostWords = 6

// For returns the fewest tags with which a file is compiled here, and false if none do.
func For(path string, source []byte) (best []string, found bool) {
	words := named(source)
	context := build.Default
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(source)), nil }
	for choice := range 1 << len(words) {
		context.BuildTags = nil
		for i, word := range words {
			if choice>>i&1 == 1 {
				context.BuildTags = append(context.BuildTags, word)
			}
		}
		if ok, _ := context.MatchFile(filepath.Split(path)); ok && (!found || len(context.BuildTags) < len(best)) {
			best, found = context.BuildTags, true
		}
	}
	return best, found
}

// named returns the tags in a file's constraints that may be set.
func named(source []byte) (words []string) {
	// The build will report a syntax error.
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.PackageClauseOnly|parser.ParseComments)
	for _, group := range syntax.Comments {
		for _, c := range group.List {
			if expr, err := constraint.Parse(c.Text); err == nil && c.Pos() < syntax.Package {
				expr.Eval(func(tag string) bool {
					settable := !slices.Contains(reserved, tag) && !strings.HasPrefix(tag, "go1.")
					if settable && !slices.Contains(words, tag) && len(words) < mostWords {
						words = append(words, tag)
					}
					return false
				})
			}
		}
	}
	return words
}

// IsSuite reports whether a file that imports godog has a test that starts it.
func IsSuite(path string, source []byte) bool {
	return strings.HasSuffix(path, "_test.go") && bytes.Contains(source, []byte("TestSuite{"))
}

// Needed returns the tags that hide these files, unless a suite among them builds without any.
func Needed(paths []string) (all []string) {
	for _, path := range paths {
		source, _ := os.ReadFile(path) // the build will report it
		tags, ok := For(path, source)
		if ok && len(tags) == 0 && IsSuite(path, source) {
			return nil
		}
		all = append(all, tags...)
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}
