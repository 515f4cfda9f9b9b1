package query

import (
	"strconv"
	"strings"
)

func Split(text string) []string {
	return strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(text))
}

var precedence = map[string]int{"|": 1, "&": 2, "<": 3, ">": 3, "+": 4, "-": 4, "*": 5, "%": 5}

type Parser struct{ tokens []string }

func (p *Parser) Take() string {
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

// Parse reads an expression whose operators bind more tightly than the given level.
func (p *Parser) Parse(level int) Node {
	node := p.operand()
	for len(p.tokens) > 0 && precedence[p.tokens[0]] > level {
		operator := p.Take()
		node = &Operation{operator[0], node, p.Parse(precedence[operator])}
	}
	return node
}

func (p *Parser) operand() Node {
	token := p.Take()
	if n, err := strconv.ParseInt(token, 10, 64); err == nil {
		return &Constant{Number(n)}
	}
	if token != "(" {
		return &Column{int(token[0] - 'a')}
	}
	node := p.Parse(0)
	p.Take()
	return node
}
