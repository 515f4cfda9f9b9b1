package report

import (
	_ "embed" // for the page
	"html/template"
	"regexp"
	"strings"

	"github.com/bddup/bddup/clone"
	"github.com/bddup/bddup/internal/render/htmlpage"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/words"
)

var (
	//go:embed page.html
	pageSource string

	page = htmlpage.Parse(pageSource, template.FuncMap{
		"inert": inert.Text, "plural": words.Plural, "describe": describeClass,
	})
)

// These keep a large project's page small enough to open. What exceeds them is listed without its code.
const (
	maxPanes     = 6
	maxPaneLines = 300
	maxLineBytes = 400
	maxCodeLines = 50_000
)

type pageView struct {
	*clone.Result
	Cards []classCard
	Types [3]int // counts of classes
	Lost  string
}

type classCard struct {
	clone.Class
	Panes []codePane
	Rest  []clone.Fragment
}

type codePane struct {
	clone.Fragment
	Code []codeLine
	Cut  int
}

type codeLine struct {
	Number  int
	Runs    []codeRun
	Differs bool
	text    string
}

type codeRun struct {
	Text   string
	Marked bool
}

func writeHTML(w *strings.Builder, r *clone.Result, o Options) {
	v := pageView{Result: r, Lost: unparsedSummary(r)}
	files, shown := map[string][]string{}, 0
	for _, c := range r.Classes {
		v.Types[c.Type-1]++
		card := classCard{Class: c, Rest: c.Fragments}
		withCode := shown < maxCodeLines
		for ; withCode && len(card.Panes) < maxPanes && len(card.Rest) > 0; card.Rest = card.Rest[1:] {
			f := card.Rest[0]
			if _, ok := files[f.File]; !ok {
				files[f.File] = strings.Split(o.Source(f.File), "\n")
			}
			pane := paneOf(f, files[f.File])
			card.Panes, shown = append(card.Panes, pane), shown+len(pane.Code)
		}
		for i := 1; i < len(card.Panes); i++ {
			if card.Panes[i].markDifferences(card.Panes[0]); i == 1 {
				card.Panes[0].markDifferences(card.Panes[1])
			}
		}
		v.Cards = append(v.Cards, card)
	}
	_ = page.Execute(w, v) // the template is fixed
}

// paneOf cuts a fragment out of its file, without the indentation that its lines share.
func paneOf(f clone.Fragment, file []string) codePane {
	pane := codePane{Fragment: f, Cut: max(0, f.Lines()-maxPaneLines)}
	indent := maxLineBytes
	for number := f.Start; number <= min(f.End-pane.Cut, len(file)); number++ {
		text := strings.ReplaceAll(strings.TrimRight(file[number-1], " \t\r"), "\t", "    ")
		if len(text) > maxLineBytes {
			text = strings.ToValidUTF8(text[:maxLineBytes], "") + "…"
		}
		if text != "" {
			indent = min(indent, len(text)-len(strings.TrimLeft(text, " ")))
		}
		pane.Code = append(pane.Code, codeLine{Number: number, text: text})
	}
	for i, line := range pane.Code {
		pane.Code[i].text = line.text[min(indent, len(line.text)):]
	}
	return pane
}

var codeWord = regexp.MustCompile(`[\pL\pN_]+`)

// markDifferences marks the lines, and in them the words, that the other pane lacks.
func (p codePane) markDifferences(other codePane) {
	squeezed := func(l codeLine) string { return strings.ReplaceAll(l.text, " ", "") }
	lines, words := map[string]bool{"": true}, map[string]bool{}
	for _, line := range other.Code {
		lines[squeezed(line)] = true
		for _, word := range codeWord.FindAllString(line.text, -1) {
			words[word] = true
		}
	}
	for i := range p.Code {
		line, from := &p.Code[i], 0
		line.Differs = !lines[squeezed(*line)]
		for _, at := range codeWord.FindAllStringIndex(line.text, -1) {
			if word := line.text[at[0]:at[1]]; line.Differs && !words[word] {
				line.Runs, from = append(line.Runs, codeRun{line.text[from:at[0]], false}, codeRun{word, true}), at[1]
			}
		}
		line.Runs = append(line.Runs, codeRun{line.text[from:], false})
	}
}
