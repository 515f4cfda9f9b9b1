package clang

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/ir"
)

// symbol is a function or variable in clang's IR.
type symbol struct {
	name string
	// lines are its text; the first is its head.
	lines                              []string
	function, defined, local, constant bool
	// uses are the symbols that it names, in order.
	uses []string
}

// module is a file of IR, read only as far as its symbols and debug information.
type module struct {
	text    []byte
	symbols []*symbol
	named   map[string]*symbol
	// types and rest are the lines that come before the symbols, and the others.
	types, rest []string
	nodes       map[string]string
}

var (
	// reference matches a string too, so that an @ in one is passed over.
	reference = regexp.MustCompile(`@(?:[-\w$.]+|"[^"]*")|"[^"]*"`)
	variable  = regexp.MustCompile(`^@(?:[-\w$.]+|"[^"]*") = ((?:[\w()-]+ )*?)(global|constant) `)
)

func references(line string) (names []string) {
	if !strings.Contains(line, "@") {
		return nil
	}
	for _, found := range reference.FindAllString(line, -1) {
		if found[0] == '@' {
			names = append(names, irName(found))
		}
	}
	return names
}

// irName returns the name that a reference spells.
func irName(ref string) string { return ir.Unquote(ref[1:]) }

func parseModule(text []byte) *module {
	m := &module{text: text, named: map[string]*symbol{}, nodes: map[string]string{}}
	var open *symbol
	for line := range strings.SplitSeq(string(text), "\n") {
		head := variable.FindStringSubmatch(line)
		defines := strings.HasPrefix(line, "define ")
		switch {
		case open != nil:
			open.lines, open.uses = append(open.lines, line), append(open.uses, references(line)...)
			if line == "}" {
				open = nil
			}
		case head != nil || defines || strings.HasPrefix(line, "declare "):
			names := references(line)
			s := &symbol{name: names[0], uses: names[1:], lines: []string{line}, function: head == nil, defined: defines}
			if head != nil {
				s.defined, s.constant = !strings.HasPrefix(head[1], "extern"), head[2] == "constant"
				s.local = strings.HasPrefix(head[1], "internal") || strings.HasPrefix(head[1], "private")
			} else if s.local = strings.HasPrefix(line, "define internal "); defines {
				open = s
			}
			m.symbols, m.named[s.name] = append(m.symbols, s), s
		case len(m.symbols) == 0:
			m.types = append(m.types, line)
		default:
			m.rest = append(m.rest, line)
			if id, node, ok := strings.Cut(line, " = "); ok && line[0] == '!' {
				m.nodes[id] = node
			}
		}
	}
	return m
}

// leadingType returns the IR type with which s begins.
func leadingType(s string) string {
	depth := 0
	for i, c := range s {
		switch {
		case strings.ContainsRune("([{<", c):
			depth++
		case strings.ContainsRune(")]}>", c):
			depth--
		case depth == 0 && (c == ',' || c == ' ' && !strings.HasPrefix(s[i:], " (")):
			return s[:i]
		}
	}
	return s
}

// valueType returns the IR type of a variable.
func (s *symbol) valueType() string {
	return leadingType(s.lines[0][len(variable.FindString(s.lines[0])):])
}

var (
	attachment = regexp.MustCompile(`!dbg (!\d+)`)
	nodeField  = regexp.MustCompile(`(\w+): ("[^"]*"|[^,)]+)`)
)

// node is a record of debug information.
type node map[string]string

func (m *module) node(id string) node {
	n := node{}
	for _, f := range nodeField.FindAllStringSubmatch(m.nodes[id], -1) {
		n[f[1]] = ir.Unquote(f[2])
	}
	return n
}

func (n node) number(key string) int {
	v, _ := strconv.Atoi(n[key])
	return v
}

func (m *module) list(id string) []string {
	items := strings.TrimSuffix(strings.TrimPrefix(m.nodes[id], "!{"), "}")
	if items == "" {
		return nil
	}
	return strings.Split(items, ", ")
}

// debug returns the record that describes a symbol, which is empty if there is none.
func (m *module) debug(s *symbol) node {
	found := attachment.FindAllStringSubmatch(s.lines[0], -1)
	if found == nil {
		return node{}
	}
	n := m.node(found[len(found)-1][1])
	if !s.function {
		return m.node(n["var"])
	}
	return n
}
