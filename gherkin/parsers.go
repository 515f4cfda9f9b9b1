package gherkin

import (
	"strings"

	v26 "github.com/cucumber/gherkin/go/v26"
	v42 "github.com/cucumber/gherkin/go/v42"
)

// The two parsers have the same shape but distinct types, hence the twin adapters.
// Both get their lines and keywords from this package and hand their tokens to a
// builder. Their own syntax trees are not used: they drop the line numbers of
// descriptions and join doc strings in quadratic time.

// readDocument returns the first reading that succeeds, or else the problems
// that current Gherkin finds.
func readDocument(s *source) (*document, []*Problem) {
	if b := read(parseV26, s, allKeywords); len(b.problems) == 0 {
		return &b.document, nil
	}
	current := read(parseV42, s, allKeywords)
	if len(current.problems) == 0 {
		return &current.document, nil
	}
	// One version's keyword can be the other's prose.
	if current.dialect.language != english {
		for _, words := range []vocabulary{currentKeywords, olderKeywords} {
			if b := read(parseV42, s, words); len(b.problems) == 0 {
				return &b.document, nil
			}
		}
	}
	return nil, current.problems
}

func read(parser func(*builder, vocabulary) error, s *source, words vocabulary) *builder {
	b := newBuilder(s)
	b.problems = explain(parser(b, words), b)
	return b
}

var kindsByTokenName = map[string]kind{
	"Language": languageLine, "TagLine": tagLine, "FeatureLine": featureLine, "RuleLine": ruleLine,
	"BackgroundLine": backgroundLine, "ScenarioLine": scenarioLine, "ExamplesLine": examplesLine,
	"StepLine": stepLine, "DocStringSeparator": docStringFence, "TableRow": tableRow, "Other": otherLine,
}

type v26Adapter struct {
	*builder
	words vocabulary
}

func parseV26(b *builder, words vocabulary) error {
	a := v26Adapter{b, words}
	parser := v26.NewParser(a)
	parser.StopAtFirstError(true) // v42 reports the errors
	matcher := v26.NewLanguageMatcher(a, b.dialect.language)
	return parser.Parse(a, v26Matcher{matcher, v42.NewMatcher(v42.DialectsBuiltin())})
}

func (a v26Adapter) GetDialect(language string) *v26.Dialect {
	if d := dialectOf(language); d != nil {
		return &v26.Dialect{Language: language, Keywords: d.tables[a.words]}
	}
	return nil
}

func (a v26Adapter) Scan() (*v26.Line, bool, error) {
	text, number, eof := a.nextLine()
	return &v26.Line{LineText: text, LineNumber: number, TrimmedLineText: unindent(text), AtEof: eof}, eof, nil
}

func (a v26Adapter) Build(t *v26.Token) (bool, error) {
	items := make([]string, len(t.Items))
	for i, item := range t.Items {
		items[i] = item.Text
	}
	a.add(token{kindsByTokenName[t.Type.Name()], t.Location.Line, t.Keyword, t.Text, items})
	return true, nil
}

func (v26Adapter) StartRule(v26.RuleType) (bool, error) { return true, nil }
func (v26Adapter) EndRule(v26.RuleType) (bool, error)   { return true, nil }
func (v26Adapter) Reset()                               {}

// A v26Matcher borrows v42's reading of tags, which is the same but does not
// compile a regular expression for each one.
type v26Matcher struct {
	v26.Matcher
	tags v42.Matcher
}

func (m v26Matcher) MatchTagLine(line *v26.Line) (bool, *v26.Token, error) {
	ok, t, err := m.tags.MatchTagLine((*v42.Line)(line))
	if !ok {
		return false, nil, err
	}
	tags := &v26.Token{Type: v26.TokenTypeTagLine, Location: (*v26.Location)(t.Location)}
	for _, item := range t.Items {
		tags.Items = append(tags.Items, (*v26.LineSpan)(item))
	}
	return true, tags, err
}

type v42Adapter struct {
	*builder
	words vocabulary
}

func parseV42(b *builder, words vocabulary) error {
	a := v42Adapter{b, words}
	return v42.NewParser(a).Parse(a, v42Matcher{v42.NewLanguageMatcher(a, b.dialect.language), a})
}

func (a v42Adapter) GetDialect(language string) *v42.Dialect {
	if d := dialectOf(language); d != nil {
		return &v42.Dialect{Language: language, Keywords: d.tables[a.words]}
	}
	return nil
}

func (a v42Adapter) Scan() (*v42.Line, bool, error) {
	text, number, eof := a.nextLine()
	return &v42.Line{LineText: text, LineNumber: number, TrimmedLineText: unindent(text), AtEof: eof}, eof, nil
}

func (a v42Adapter) Build(t *v42.Token) (bool, error) {
	items := make([]string, len(t.Items))
	for i, item := range t.Items {
		items[i] = item.Text
	}
	a.add(token{kindsByTokenName[t.Type.Name()], t.Location.Line, t.Keyword, t.Text, items})
	return true, nil
}

func (v42Adapter) StartRule(v42.RuleType) (bool, error) { return true, nil }
func (v42Adapter) EndRule(v42.RuleType) (bool, error)   { return true, nil }
func (v42Adapter) Reset()                               {}

// A v42Matcher matches steps itself, because v42 keeps their keywords in a field
// that a dialect made outside its package cannot set.
type v42Matcher struct {
	v42.Matcher
	adapter v42Adapter
}

func (m v42Matcher) MatchStepLine(line *v42.Line) (bool, *v42.Token, error) {
	for _, word := range m.adapter.dialect.tables[m.adapter.words]["given"] {
		if text, ok := strings.CutPrefix(line.TrimmedLineText, word); ok {
			return true, &v42.Token{Type: v42.TokenTypeStepLine, Keyword: word, Text: text, Location: &v42.Location{Line: line.LineNumber}}, nil
		}
	}
	return false, nil, nil
}
