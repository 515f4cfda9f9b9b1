package gherkin

import "github.com/bddup/bddup/internal/charset"

// decode returns content as UTF-8, and a warning if its encoding is a guess.
func decode(content []byte) (text string, guess, refusal *Problem) {
	own := func(p *charset.Problem) *Problem {
		if p == nil {
			return nil
		}
		return &Problem{Line: p.Line, Message: p.Message}
	}
	text, g, r := charset.Decode(content)
	return text, own(g), own(r)
}
