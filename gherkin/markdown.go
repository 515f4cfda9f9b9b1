package gherkin

import (
	"regexp"
	"slices"
	"strings"
)

// Gherkin in Markdown is translated line for line into plain Gherkin, and InMarkdown leads back.
// A header is indented by the level of its heading, and all below it by one more.

// proseMark starts a translated line of prose, so that none is taken for a keyword.
const proseMark = "¶"

var (
	heading   = regexp.MustCompile(`^\s*(#{1,6})\s(.*)`)
	bullet    = regexp.MustCompile(`^\s*[*+-]\s*(.*)`)
	tableLine = regexp.MustCompile(`^\s{2,5}\|`)
	tableRule = regexp.MustCompile(`^\s*\|(?:.*[^\\]\||)\s*:?-+:?\s*\|`)
	codeTag   = regexp.MustCompile("`(@[^`]+)`")
	codeFence = regexp.MustCompile("^\\s*(`{3,})(.*)")
)

// A markdownReader translates one file.
type markdownReader struct {
	*source
	// level is that of the last header, and last the kind of the last line that was no prose.
	level int
	last  kind
}

// markdownDialect returns the first dialect in which a heading is a header. Markdown has no language line.
func (s syntax) markdownDialect(lines []string) *dialect {
	fits := func(code string) bool {
		d := dialectOf(code)
		return d != nil && slices.ContainsFunc(lines, func(line string) bool {
			m := heading.FindStringSubmatch(line)
			return m != nil && d.header(m[2]) != ignoredLine
		})
	}
	codes := []string{s.language, english}
	if !slices.ContainsFunc(codes, fits) {
		codes = s.languages()
	}
	if i := slices.IndexFunc(codes, fits); i >= 0 {
		return dialectOf(codes[i])
	}
	return dialects()[english]
}

// translateMarkdown reads a source as cucumber-js does.
func translateMarkdown(s *source) {
	s.lines, s.plain, s.verbatim = slices.Clone(s.lines), slices.Clone(s.lines), map[int]string{}
	r := &markdownReader{source: s}
	for i := 0; i < len(s.lines); i++ {
		if r.last == stepLine && codeFence.MatchString(s.lines[i]) {
			i = r.docString(i)
			continue
		}
		s.lines[i] = r.translate(s.lines[i])
		s.plain[i] = s.lines[i]
	}
}

func (r *markdownReader) translate(line string) string {
	indent := strings.Repeat(" ", r.level+1)
	title, item := heading.FindStringSubmatch(line), bullet.FindStringSubmatch(line)
	switch {
	case r.level > 0 && item != nil && r.dialect.startsStep(item[1]):
		r.last = stepLine
		return indent + item[1]
	case (r.last == stepLine || r.last == tableRow || r.last == examplesLine) && tableLine.MatchString(line):
		if r.last = tableRow; tableRule.MatchString(line) {
			return ""
		}
		return indent + " " + unindent(line)
	case codeTag.MatchString(line):
		r.last = tagLine
		return strings.Join(firstGroups(codeTag, line), " ")
	case r.level == 0: // whatever comes first names the feature
		r.level, r.last = 1, featureLine
		if title != nil && r.dialect.header(title[2]) == featureLine {
			return " " + title[2]
		}
		return " " + r.dialect.usual("feature") + ": " + strings.TrimSpace(line)
	case title != nil && !slices.Contains([]kind{ignoredLine, featureLine}, r.dialect.header(title[2])):
		r.level, r.last = len(title[1]), r.dialect.header(title[2])
		return strings.Repeat(" ", r.level) + title[2]
	}
	return r.prose(line, indent)
}

// prose is a description where one may stand, and else a comment. A heading is a banner.
func (r *markdownReader) prose(line, indent string) string {
	switch {
	case strings.TrimSpace(line) == "":
		return ""
	case heading.MatchString(line):
		return "##" + proseMark + line
	case slices.Contains([]kind{featureLine, ruleLine, backgroundLine, scenarioLine, examplesLine}, r.last):
		return indent + proseMark + line
	}
	return indent + "#" + proseMark + line
}

// docString returns the index of the closing line.
func (r *markdownReader) docString(open int) int {
	m, depth := codeFence.FindStringSubmatch(r.lines[open]), indentation(r.lines[open])
	r.last, r.plain[open] = docStringFence, `"""`+m[2]
	end := open + 1
	for ; end < len(r.lines); end++ {
		line := r.lines[end]
		if unindent(line) == m[1] {
			r.plain[end] = `"""`
			break
		}
		r.plain[end], r.verbatim[end+1] = "", line[min(depth, indentation(line)):]
	}
	return end
}

// startsStep reports whether a text starts with a step's keyword other than the star.
func (d *dialect) startsStep(text string) bool {
	return slices.ContainsFunc(d.tables[allKeywords]["given"], func(word string) bool {
		return word != "* " && strings.HasPrefix(text, word)
	})
}

// InMarkdown writes lines of plain Gherkin, in the dialect with the given code, as Markdown. Not all
// can be said there, such as a step that starts with a star, so read the result back and compare.
func InMarkdown(lines []string, language string) (written []string) {
	d, rows := dialectOf(language), 0
	for i := 0; i < len(lines); i++ {
		text := unindent(lines[i])
		isRow := strings.HasPrefix(text, "|")
		if text == "" && rows > 0 && i+1 < len(lines) && strings.HasPrefix(unindent(lines[i+1]), "|") {
			continue // it would end the table
		}
		if !isRow {
			rows = 0
		}
		switch {
		case isRow:
			if written, rows = append(written, "  "+text), rows+1; rows == 1 {
				written = append(written, "  "+ruleUnder(text))
			}
		case strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "```"):
			block := codeBlock(lines[i:])
			written, i = append(written, block...), i+len(block)-1
		case languageHeader.MatchString(text):
		default:
			written = append(written, d.markUp(lines[i]))
		}
	}
	return written
}

func (d *dialect) markUp(line string) string {
	text := unindent(line)
	if prose, ok := strings.CutPrefix(strings.TrimLeft(text, "#"), proseMark); ok {
		return prose
	}
	switch {
	case d.header(text) != ignoredLine:
		return strings.Repeat("#", min(max(indentation(line), 1), 6)) + " " + text
	case d.startsStep(text):
		return "* " + text
	case strings.HasPrefix(text, "@"):
		return "`" + strings.Join(strings.Fields(text), "` `") + "`"
	}
	return strings.TrimLeft(text, "# ")
}

var cellText = regexp.MustCompile(`(?:\\.|[^\\|])+`)

// ruleUnder returns the line that makes a row the head of a table.
func ruleUnder(row string) string {
	return cellText.ReplaceAllStringFunc(row, func(cell string) string {
		return " " + strings.Repeat("-", max(len([]rune(cell))-2, 1)) + " "
	})
}

// codeBlock rewrites the doc string with which lines start.
func codeBlock(lines []string) []string {
	opening, depth := unindent(lines[0]), indentation(lines[0])
	mediaType := strings.TrimLeft(opening, opening[:1])
	old := strings.TrimSuffix(opening, mediaType)
	var content []string
	for _, line := range lines[1:] {
		if strings.TrimSpace(line) == old {
			break
		}
		if line = line[min(depth, indentation(line)):]; line != "" {
			line = "  " + line
		}
		content = append(content, line)
	}
	fence := "```"
	for strings.Contains(strings.Join(content, "\n"), fence) {
		fence += "`"
	}
	return slices.Concat([]string{"  " + fence + mediaType}, content, []string{"  " + fence})
}
