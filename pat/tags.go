package pat

import (
	"regexp"
	"slices"
	"strings"
)

// Tags pick hooks, suites and CI jobs. So a scenario can go only if its keeper has
// the same ones, apart from those that the user says pick nothing.

// tagFilter returns a function that gives the tags that count, sorted.
func tagFilter(ignored []string) func(tags []string) []string {
	globs := make([]string, len(ignored))
	for i, glob := range ignored {
		quoted := regexp.QuoteMeta(strings.TrimPrefix(strings.TrimSpace(glob), "@"))
		globs[i] = strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(strings.ToValidUTF8(quoted, "."))
	}
	isIgnored := regexp.MustCompile(`^@?(?:` + strings.Join(globs, "|") + `)$`).MatchString
	return func(tags []string) []string {
		return slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(tags)), isIgnored))
	}
}

// without returns the tags that are not among the others.
func without(tags, others []string) []string {
	return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return slices.Contains(others, tag) })
}

// tagObstacle says how the tags of two scenarios differ, or is empty.
func tagObstacle(a, b *subject) string {
	if slices.Equal(a.tags, b.tags) {
		return ""
	}
	other := slices.Sorted(slices.Values(append(without(a.tags, b.tags), without(b.tags, a.tags)...)))
	return "only one of them has " + strings.Join(other, " ") +
		", and a tag can pick hooks, suites and CI jobs; name those that pick nothing with --ignore-tags"
}
