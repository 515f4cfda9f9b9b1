package gherkin

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/charset"
)

// A source is a file that is ready for the parsers.
type source struct {
	lines   []string
	dialect *dialect
	// plain has the same lines in Cucumber's syntax, and verbatim, by line number,
	// the content of doc strings that it leaves out.
	plain    []string
	verbatim map[int]string
}

func (s syntax) newSource(content []byte) (*source, *Problem) {
	if len(content) > maxFileBytes {
		return nil, fileTooLarge()
	}
	text, refusal := charset.Decode(content)
	if refusal != nil {
		return nil, &Problem{Line: refusal.Line, Message: refusal.Message}
	}
	lines, problem := splitLines(text)
	if problem != nil {
		return nil, problem
	}
	src := &source{lines: lines, plain: lines}
	if s.markdown {
		src.dialect = s.markdownDialect(lines)
		translateMarkdown(src)
	} else if src.dialect = s.dialectFor(lines); s.behave {
		translateBehave(src)
	}
	return src, nil
}

var languageHeader = regexp.MustCompile(`^\s*#\s*language\s*:\s*([a-zA-Z_-]+)\s*$`)

// dialectFor goes by the file's own language line. Without one it takes the first dialect
// that knows the Feature keyword, so that one repository can hold suites in several.
func (s syntax) dialectFor(lines []string) *dialect {
	opening := ""
	for _, line := range lines {
		if m := languageHeader.FindStringSubmatch(line); m != nil && dialectOf(m[1]) != nil {
			return dialectOf(m[1])
		}
		if text := unindent(line); text != "" && text[0] != '#' && text[0] != '@' {
			opening, _, _ = strings.Cut(text, ":")
			break
		}
	}
	opens := func(code string) bool {
		d := dialectOf(code)
		return d != nil && slices.Contains(d.tables[allKeywords]["feature"], opening)
	}
	codes := []string{s.language, english}
	if !slices.ContainsFunc(codes, opens) {
		codes = s.languages()
	}
	if i := slices.IndexFunc(codes, opens); i >= 0 {
		return dialectOf(codes[i])
	}
	if d := dialectOf(s.language); d != nil {
		return d
	}
	return dialects()[english]
}
