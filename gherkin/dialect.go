package gherkin

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	v26 "github.com/cucumber/gherkin/go/v26"
	v42 "github.com/cucumber/gherkin/go/v42"
	"golang.org/x/text/unicode/norm"
)

const english = "en"

// A keywordTable lists keywords under the parsers' names for their roles.
type keywordTable = map[string][]string

var (
	headerKinds = map[string]kind{
		"feature": featureLine, "rule": ruleLine, "background": backgroundLine,
		"scenario": scenarioLine, "scenarioOutline": scenarioLine, "examples": examplesLine,
	}
	stepPhases = map[string]Phase{"given": Given, "when": When, "then": Then, "and": Unknown, "but": Unknown}
)

// A dialect is the union of one language's keywords in both parser versions.
type dialect struct {
	language string
	tables   [vocabularies]keywordTable
	official map[string]bool  // keywords exactly as some runner spells them
	phases   map[string]Phase // by tidy step keyword; Unknown continues the step before
	keywords []keyword        // longest first
}

// A keyword is in tidy form, for recognising lines that the parsers did not.
type keyword struct {
	text    string
	kind    kind
	phase   Phase
	spaced  bool // a step keyword that a space must follow
	dialect *dialect
}

// A vocabulary selects the keywords that a parser is given.
type vocabulary int

const (
	allKeywords vocabulary = iota
	currentKeywords
	olderKeywords
	vocabularies
)

var dialects = sync.OnceValue(func() map[string]*dialect {
	all := map[string]*dialect{}
	// The provider is a map with no method to list it. v42 has every language of v26.
	for _, key := range reflect.ValueOf(v42.DialectsBuiltin()).MapKeys() {
		language := key.String()
		current := v42.DialectsBuiltin().GetDialect(language).Keywords
		older := current
		if d := v26.DialectsBuiltin().GetDialect(language); d != nil {
			older = d.Keywords
		}
		all[language] = newDialect(language, current, older)
	}
	return all
})

// dialectOf returns the dialect that a language code stands for, or nil. It takes
// the culture codes of .NET too: de-AT has the keywords of de.
func dialectOf(code string) *dialect {
	if d := dialects()[code]; d != nil {
		return d
	}
	if code == "" {
		return nil
	}
	code = strings.ToLower(strings.ReplaceAll(code, "_", "-"))
	for {
		for _, d := range orderedDialects() {
			if strings.ToLower(d.language) == code || cultures[code] == d.language {
				return d
			}
		}
		shorter := cultureEnd.ReplaceAllString(code, "")
		if shorter == code {
			return nil
		}
		code = shorter
	}
}

// cultureEnd matches a region or a script.
var cultureEnd = regexp.MustCompile(`-([a-z]{2}|latn|cyrl|han[st]|arab)$`)

// cultures are the codes whose dialect has another name than they start with.
var cultures = map[string]string{
	"nb": "no", "nn": "no", "zh": "zh-CN", "zh-hant": "zh-TW", "zh-hk": "zh-TW", "zh-mo": "zh-TW",
	"sr": "sr-Cyrl", "mk": "mk-Cyrl",
}

// orderedDialects has English first, so that it wins a tie.
var orderedDialects = sync.OnceValue(func() []*dialect {
	ordered := []*dialect{dialects()[english]}
	for _, language := range slices.Sorted(maps.Keys(dialects())) {
		if language != english {
			ordered = append(ordered, dialects()[language])
		}
	}
	return ordered
})

func newDialect(language string, current, older keywordTable) *dialect {
	d := &dialect{language: language, official: map[string]bool{}, phases: map[string]Phase{}}
	d.tables[allKeywords] = parserTable(current, older)
	d.tables[currentKeywords] = parserTable(current)
	d.tables[olderKeywords] = parserTable(older)
	for _, role := range slices.Sorted(maps.Keys(current)) {
		words := slices.Concat(current[role], older[role])
		slices.Sort(words)
		for _, word := range slices.Compact(words) {
			d.official[word] = true
			k := keyword{text: tidy(word), kind: headerKinds[role], dialect: d}
			if phase, ok := stepPhases[role]; ok {
				if k.text == "*" {
					phase = Unknown
				}
				k.kind, k.phase, k.spaced = stepLine, phase, strings.HasSuffix(word, " ")
				d.phases[k.text] = phase
			}
			d.keywords = append(d.keywords, k)
		}
	}
	slices.SortStableFunc(d.keywords, func(a, b keyword) int { return longestFirst(a.text, b.text) })
	return d
}

// parserTable merges tables and adds each keyword's other normal forms. All step
// keywords go under one role, longest first, because v26 takes the first that
// fits even when it is only the start of another.
func parserTable(tables ...keywordTable) keywordTable {
	merged := keywordTable{}
	for _, table := range tables {
		for role, words := range table {
			if _, ok := stepPhases[role]; ok {
				role = "given"
			}
			for _, word := range words {
				merged[role] = append(merged[role], word, norm.NFC.String(word), norm.NFD.String(word))
			}
		}
	}
	for role, words := range merged {
		slices.SortFunc(words, longestFirst)
		merged[role] = slices.Clip(slices.Compact(words))
	}
	return merged
}

func longestFirst(a, b string) int {
	return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b))
}

// phase returns the phase that a step keyword opens, and whether d knows it.
func (d *dialect) phase(word string) (Phase, bool) {
	phase, ok := d.phases[strings.TrimSpace(word)]
	if !ok {
		phase, ok = d.phases[tidy(word)]
	}
	return phase, ok
}
