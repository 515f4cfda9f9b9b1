package ir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// Parse reads a module. A function whose heading cannot be read is left out.
func Parse(text []byte) *Module {
	m := &Module{Functions: map[string]*Function{}, Globals: map[string]*Global{}}
	lines := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
	types := namedTypes(lines)
	for i, s := range lines {
		switch {
		case strings.HasPrefix(s, "@"):
			attempt(func() { m.global(&line{tokens: split(s), types: types}) })
		case strings.HasPrefix(s, "define "):
			if n := slices.Index(lines[i:], "}"); n > 0 {
				attempt(func() { m.function(&line{tokens: split(s), types: types, registers: numbering{}}, lines[i+1:i+n]) })
			}
		}
	}
	return m
}

func namedTypes(lines []string) map[string]*Type {
	types := map[string]*Type{}
	var definitions [][]string
	for _, s := range lines {
		if strings.HasPrefix(s, "%") {
			tokens := split(s)
			types[tokens[0]] = &Type{}
			definitions = append(definitions, tokens)
		}
	}
	// A type that cannot be read has no layout, and then neither have those that hold it.
	for again := true; again; {
		again = false
		for _, tokens := range definitions {
			l := &line{tokens: tokens[1:], types: types}
			if t := types[tokens[0]]; t != nil && !attempt(func() { l.expect("="); *t = *l.typ() }) {
				delete(types, tokens[0])
				again = true
			}
		}
	}
	return types
}

func (m *Module) global(l *line) {
	g := &Global{}
	m.Globals[Unquote(l.next()[1:])] = g
	for !g.Constant && !l.accept("global") {
		g.Constant = l.next() == "constant"
	}
	init := l.operand()
	g.Init = &init
}

func (m *Module) function(l *line, body []string) {
	f := &Function{Result: l.typ(), Blocks: make([][]Instr, 1)}
	name := Unquote(l.next()[1:])
	l.expect("(")
	l.list(")", func() {
		if !l.accept("...") {
			f.Params = append(f.Params, l.operand())
		}
	})
	// An entry block without a label takes the first number that the parameters left.
	unnamed := 0
	for name := range l.registers {
		if _, err := strconv.Atoi(name[1:]); err == nil {
			unnamed++
		}
	}
	entry := "%" + strconv.Itoa(unnamed)
	if len(body) > 0 && label(body[0]) != "" {
		entry = label(body[0])
	}
	blocks := numbering{entry: 0}
	l.blocks = blocks
	for _, s := range body {
		if name := label(s); name != "" {
			blocks.of(name)
		}
	}
	f.Blocks = make([][]Instr, len(blocks))
	block := 0
	for i := 0; i < len(body); i++ {
		s := body[i]
		if name := label(s); name != "" {
			block = blocks[name]
			continue
		}
		if l.tokens = split(s); len(l.tokens) == 0 || l.peek()[0] == '#' || strings.Contains(s, "@llvm.dbg.") {
			continue
		}
		for l.peek() == "switch" && !slices.Contains(l.tokens, "]") && i+1 < len(body) {
			i++
			l.tokens = append(l.tokens, split(body[i])...)
		}
		in := Instr{Dest: -1, Site: m.Sites}
		if !attempt(func() { l.instruction(&in) }) {
			in = Instr{Op: Unknown, Dest: -1, Site: m.Sites, Text: strings.TrimSpace(s)}
		}
		m.Sites += 1 + len(in.Targets)
		f.Blocks[block] = append(f.Blocks[block], in)
	}
	f.Registers = len(l.registers)
	f.promote()
	m.Functions[name] = f
}

func label(s string) string {
	if name, _, ok := strings.Cut(s, ":"); ok && s[0] != ' ' && s[0] != ';' {
		return "%" + name
	}
	return ""
}

var binaries = map[string]term.Op{
	"add": term.Add, "sub": term.Sub, "mul": term.Mul, "udiv": term.UDiv, "sdiv": term.SDiv, "urem": term.URem,
	"srem": term.SRem, "and": term.And, "or": term.Or, "xor": term.Xor, "shl": term.Shl, "lshr": term.LShr,
	"ashr": term.AShr, "fadd": term.FAdd, "fsub": term.FSub, "fmul": term.FMul, "fdiv": term.FDiv,
}

var conversions = map[string]term.Op{
	"zext": term.ZExt, "sext": term.SExt, "trunc": term.Extract, "fpext": term.FConv, "fptrunc": term.FConv,
	"sitofp": term.SToF, "uitofp": term.UToF, "fptosi": term.FToS, "fptoui": term.FToU,
	"bitcast": term.ZExt, "ptrtoint": term.Extract, "inttoptr": term.ZExt,
}

// operands reads one or more, with commas between them.
func (l *line) operands(in *Instr) {
	for ok := true; ok; ok = l.more() {
		in.Args = append(in.Args, l.operand())
	}
}

// pair reads a type and two values of it.
func (l *line) pair(in *Instr) {
	in.Type = l.typ()
	need(in.Type.Kind != Other && in.Type.Bits != 0)
	first := l.value(in.Type)
	l.expect(",")
	in.Args = []Operand{first, l.value(in.Type)}
}

func (l *line) target(in *Instr) {
	l.accept("label")
	block, ok := l.blocks[l.next()]
	need(ok)
	in.Targets = append(in.Targets, block)
}

// arm reads a value and the block that goes with it.
func (l *line) arm(in *Instr, value Operand) {
	in.Args = append(in.Args, value)
	l.expect(",")
	l.target(in)
}

func (l *line) instruction(in *Instr) {
	if l.peek()[0] == '%' {
		in.Dest = l.registers.of(l.next())
		l.expect("=")
	}
	switch word := l.next(); word {
	case "phi":
		in.Op, in.Type = Phi, l.typ()
		for ok := true; ok; ok = l.more() {
			l.expect("[")
			l.arm(in, l.value(in.Type))
			l.expect("]")
		}
	case "br":
		if in.Op = Jump; l.peek() != "label" {
			l.arm(in, l.operand())
			l.expect(",")
		}
		l.target(in)
	case "switch":
		in.Op = Switch
		l.arm(in, l.operand())
		l.expect("[")
		l.list("]", func() { l.arm(in, l.operand()) })
	case "call", "tail", "notail":
		in.Op, in.Type = Call, l.typ()
		in.Args = []Operand{l.value(basic["ptr"])}
		l.expect("(")
		l.list(")", func() { in.Args = append(in.Args, l.operand()) })
	case "ret":
		if in.Op = Return; !l.accept("void") {
			l.operands(in)
		}
	case "unreachable":
		in.Op = Unreachable
	default:
		l.operation(in, word)
	}
}

// operation reads an instruction that has no part in the flow of control.
func (l *line) operation(in *Instr, word string) {
	switch word {
	case "alloca":
		if in.Op, in.Type = Alloca, l.typ(); l.more() {
			l.operands(in)
		}
	case "load":
		in.Op, in.Type = Load, l.typ()
		need(l.more() && (in.Type.Kind != Other || in.Type.Bits != 0))
		l.operands(in)
	case "store":
		l.operands(in)
		need(len(in.Args) == 2)
		in.Op, in.Type = Store, in.Args[0].Type
	case "getelementptr":
		l.offset(in)
	case "extractvalue":
		in.Op, in.Args = Member, []Operand{l.operand()}
		for in.Type = in.Args[0].Type; l.more(); {
			var bytes int
			in.Type, bytes = member(in.Type, int(number(l.next(), basic["i32"])))
			in.Bytes += bytes
		}
	case "fneg":
		l.operands(in)
		need(in.Args[0].Type.Kind == Float)
		in.Op = Negate
	case "icmp":
		l.accept("samesign")
		in.Op, in.Text = Compare, l.next()
		l.pair(in)
	case "fcmp":
		in.Op, in.Text = CompareFloats, l.next()
		l.pair(in)
	case "select":
		l.operands(in)
		need(len(in.Args) == 3)
		in.Op = Select
	default:
		if op, ok := binaries[word]; ok {
			in.Op, in.Arith, in.NoWrap = Binary, op, slices.Contains(l.tokens, "nsw")
			l.pair(in)
			return
		}
		op, ok := conversions[word]
		in.Op, in.Arith, in.Args = Convert, op, []Operand{l.operand()}
		need(ok && l.accept("to"))
		in.Type = l.typ()
		need(in.Type.Bits != 0 && in.Args[0].Type.Bits != 0)
		if op < term.FEq && in.Type.Bits == in.Args[0].Type.Bits {
			in.Op = Copy
		}
	}
}

func (f *Function) each(visit func(*Instr)) {
	for _, block := range f.Blocks {
		for i := range block {
			visit(&block[i])
		}
	}
}

// promote moves local variables into registers where it can. Most instructions of
// unoptimised code load or store them, and a register is much cheaper than memory.
func (f *Function) promote() {
	locals := make([]*Type, f.Registers)
	used := make([]bool, f.Registers)
	f.each(func(in *Instr) {
		if in.Op == Alloca && len(in.Args) == 0 && in.Type.Bits != 0 && in.Dest >= 0 {
			locals[in.Dest] = in.Type
		}
	})
	f.each(func(in *Instr) {
		for i, a := range in.Args {
			if a.Form != Register {
				continue
			}
			used[a.Register] = true
			if (in.Op != Load && (in.Op != Store || i != 1)) || in.Type != locals[a.Register] {
				locals[a.Register] = nil
			}
		}
	})
	local := func(o Operand) bool { return o.Form == Register && locals[o.Register] != nil }
	f.each(func(in *Instr) {
		in.Used = in.Dest >= 0 && used[in.Dest]
		switch {
		case in.Op == Alloca && in.Dest >= 0 && locals[in.Dest] != nil:
			in.Op = Local
		case in.Op == Load && local(in.Args[0]):
			in.Op = Get
		case in.Op == Store && local(in.Args[1]):
			in.Op, in.Dest = Set, in.Args[1].Register
		}
	})
}
