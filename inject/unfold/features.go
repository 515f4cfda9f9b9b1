package unfold

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/pat"
)

// Features copies the feature files into an empty folder, as UTF-8, for a detector
// that reads Gherkin. A scenario's lines are those of its own steps, down to its
// Examples row if it has one.
func Features(dir, out string, scenarios []gherkin.Scenario) (*Result, error) {
	r := &Result{Language: "gherkin"}
	for i, s := range scenarios {
		if i == 0 || s.File != scenarios[i-1].File {
			if err := copyAsUTF8(filepath.Join(dir, s.File), filepath.Join(out, s.File)); err != nil {
				return nil, err
			}
		}
		own := slices.DeleteFunc(slices.Clone(s.Steps), func(step gherkin.Step) bool { return step.Background })
		if len(own) == 0 {
			continue
		}
		last := own[len(own)-1]
		end := last.Line + len(last.Table)
		if last.DocString != nil {
			end += 2 + strings.Count(last.DocString.Content, "\n")
		}
		place := pat.Place{File: s.File, Line: s.Line, Name: s.Name}
		r.Methods = append(r.Methods, Method{Scenario: place, File: s.File, Start: own[0].Line, End: max(end, s.Line)})
	}
	return r, nil
}

func copyAsUTF8(from, to string) error {
	content, err := os.ReadFile(from)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(to), 0o755)
	}
	if err != nil {
		return err
	}
	text, _ := charset.Decode(content) // it has been parsed
	return os.WriteFile(to, []byte(charset.UnixLineEnds(text)), 0o600)
}
