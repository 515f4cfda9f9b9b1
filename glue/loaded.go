package glue

import (
	"regexp"
	"strings"

	"github.com/bddup/bddup/gherkin"
)

// Loaded returns a definition that a runner has loaded and matched itself. It has no source, and
// serves only the texts that Serve names.
func Loaded(file string, line int, pattern string, phase gherkin.Phase) *Definition {
	return &Definition{File: file, Line: line, Pattern: pattern, Phase: phase, served: map[string]bool{}}
}

// Serve notes texts that a loaded definition matches.
func (d *Definition) Serve(texts []string) {
	for _, text := range texts {
		d.served[text] = true
	}
}

// IsLoaded reports whether the definition comes from Loaded.
func (d *Definition) IsLoaded() bool { return d.served != nil }

var (
	bracketed  = regexp.MustCompile(`\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]`)
	plainWords = regexp.MustCompile(`(?:^| )((?:[\pL\pN]+ )+)`)
)

// guessLiterals is Literals for a pattern in any syntax. It takes only whole words outside brackets.
func guessLiterals(pattern string) (all []string, prefix string) {
	for bracketed.MatchString(pattern) {
		pattern = bracketed.ReplaceAllString(pattern, "?")
	}
	if strings.Contains(pattern, "|") {
		return nil, ""
	}
	pattern = strings.TrimSuffix(strings.TrimPrefix(pattern, "^"), "$") + " "
	for _, at := range plainWords.FindAllStringSubmatchIndex(pattern, -1) {
		if all = append(all, pattern[at[2]:at[3]-1]); at[2] == 0 {
			prefix = all[0]
		}
	}
	return all, prefix
}
