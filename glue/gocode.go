package glue

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A goSource is a file that is parsed again, without types.
type goSource struct {
	name   string
	text   []byte
	lines  *token.File
	syntax *ast.File
}

// readGo reads the files that mention godog or hold a part of a definition.
func (x *Index) readGo(c *Code) {
	wanted := map[string]bool{}
	for _, d := range x.Definitions {
		wanted[d.File], wanted[d.Handler.Decl.File] = true, true
	}
	fset, files := token.NewFileSet(), map[string]*goSource{}
	for _, name := range slices.Sorted(maps.Keys(x.sources)) {
		if text := x.sources[name]; wanted[name] || mentionsGodog.Match(text) {
			syntax, _ := parser.ParseFile(fset, name, text, 0) // what is left of a broken file will do
			files[name] = &goSource{name, text, fset.File(syntax.FileStart), syntax}
			files[name].findTexts(c)
		}
	}
	suites := findSuites(files)
	for _, d := range x.Definitions {
		facts := goFacts(d, files)
		for _, s := range suites {
			if s.loads(d) {
				facts.Suites = append(facts.Suites, s.name)
			}
		}
		c.Facts[d] = facts
		results := d.Handler.Results
		if len(results) == 1 && (results[0].Kind == Steps || results[0].Type == "[]string") {
			c.Steps = append(c.Steps, nestedSteps(d, files)...)
		}
	}
}

func (f *goSource) span(n ast.Node) Span {
	return Span{f.name, f.lines.Offset(n.Pos()), f.lines.Offset(n.End())}
}

func (f *goSource) source(n ast.Node) string { return string(f.text[f.span(n).Start:f.span(n).End]) }

func (f *goSource) at(n ast.Node, value string) Text {
	return Text{f.name, f.lines.PositionFor(n.Pos(), false).Line, value}
}

// around returns the nodes that hold a span, from the file inwards.
func (f *goSource) around(s Span) (nodes []ast.Node) {
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		if n == nil || !f.span(n).holds(s) {
			return false
		}
		nodes = append(nodes, n)
		return true
	})
	return nodes
}

func (s Span) holds(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// function returns the parts of a declaration or a literal, and nil for another node.
func function(n ast.Node) (*ast.FuncType, *ast.BlockStmt) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		return n.Type, n.Body
	case *ast.FuncLit:
		return n.Type, n.Body
	}
	return nil, nil
}

// findTexts notes the strings that may be features or name them, and the steps of functions that return some.
func (f *goSource) findTexts(c *Code) {
	for n := range ast.Preorder(f.syntax) {
		if signature, body := function(n); body != nil && signature.Results.NumFields() == 1 &&
			f.source(signature.Results.List[0].Type) == "godog.Steps" {
			c.Steps = append(c.Steps, f.returnedSteps(body)...)
		}
		if name, ok := n.(*ast.Ident); ok && name.Name == "FeatureContents" {
			c.Features = append(c.Features, f.at(n, ""))
		}
		switch text, _ := stringLiteral(n); {
		case strings.Contains(strings.TrimSpace(text), "\n"):
			c.Texts = append(c.Texts, f.at(n, text))
		case strings.HasPrefix(text, "../"):
			c.Paths = append(c.Paths, path.Join(path.Dir(f.name), text))
		}
	}
}

func stringLiteral(n ast.Node) (string, bool) {
	literal, ok := n.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}

// nestedSteps returns the steps of a definition whose handler returns some.
func nestedSteps(d *Definition, files map[string]*goSource) []OwnStep {
	if f := files[d.Handler.Body.File]; f != nil {
		nodes := f.around(d.Handler.Body)
		return f.returnedSteps(nodes[len(nodes)-1])
	}
	return []OwnStep{{Text{File: d.File, Line: d.Line}, true}}
}

func (f *goSource) returnedSteps(body ast.Node) (steps []OwnStep) {
	ast.Inspect(body, func(n ast.Node) bool {
		if statement, ok := n.(*ast.ReturnStmt); ok {
			var list *ast.CompositeLit
			if len(statement.Results) == 1 {
				list, _ = statement.Results[0].(*ast.CompositeLit)
			}
			if list == nil && f.source(n) != "return nil" {
				steps = append(steps, OwnStep{f.at(n, ""), true})
			}
			for i := 0; list != nil && i < len(list.Elts); i++ {
				start, whole := f.knownStart(list.Elts[i])
				steps = append(steps, OwnStep{f.at(list.Elts[i], start), !whole})
			}
		}
		_, inner := n.(*ast.FuncLit)
		return !inner
	})
	return steps
}

// knownStart returns as much of a string as its source shows, and whether that is all.
func (f *goSource) knownStart(e ast.Expr) (start string, whole bool) {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		if start, whole = f.knownStart(e.X); whole {
			rest, whole := f.knownStart(e.Y)
			return start + rest, whole
		}
		return start, false
	case *ast.CallExpr:
		if f.source(e.Fun) == "fmt.Sprintf" && len(e.Args) > 0 {
			format, _ := f.knownStart(e.Args[0])
			start, _, _ = strings.Cut(format, "%")
		}
		return start, false
	}
	return stringLiteral(e)
}

// A goSuite is the code that one ScenarioInitializer is seen to reach.
type goSuite struct {
	name  string
	spans []Span
}

func (s *goSuite) loads(d *Definition) bool {
	return slices.ContainsFunc(s.spans, func(span Span) bool { return span.holds(d.Registration) })
}

// A goFunction is one that may register steps.
type goFunction struct {
	file *goSource
	decl *ast.FuncDecl
}

func findSuites(files map[string]*goSource) (suites []*goSuite) {
	functions := map[string][]goFunction{}
	for _, f := range files {
		for _, decl := range f.syntax.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && strings.Contains(f.source(fn.Type), "ScenarioContext") {
				functions[fn.Name.Name] = append(functions[fn.Name.Name], goFunction{f, fn})
			}
		}
	}
	for _, f := range files {
		for n := range ast.Preorder(f.syntax) {
			if field, ok := n.(*ast.KeyValueExpr); ok && f.source(field.Key) == "ScenarioInitializer" {
				s := &goSuite{name: fmt.Sprint(f.span(n))}
				s.reach(f, field.Value, functions)
				suites = append(suites, s)
			}
		}
	}
	return suites
}

// reach adds a node, and the functions that it names beyond doubt.
func (s *goSuite) reach(f *goSource, node ast.Node, functions map[string][]goFunction) {
	if slices.Contains(s.spans, f.span(node)) {
		return
	}
	s.spans = append(s.spans, f.span(node))
	ast.PreorderStack(node, nil, func(n ast.Node, stack []ast.Node) bool {
		name, ok := n.(*ast.Ident)
		if !ok || len(functions[name.Name]) == 0 {
			return true
		}
		var selector *ast.SelectorExpr
		if len(stack) > 0 {
			selector, _ = stack[len(stack)-1].(*ast.SelectorExpr)
		}
		named := slices.DeleteFunc(slices.Clone(functions[name.Name]), func(fn goFunction) bool {
			if selector == nil {
				return fn.decl.Recv != nil || f.pkg() != fn.file.pkg()
			}
			return fn.decl.Recv == nil && fn.file.syntax.Name.Name != f.source(selector.X)
		})
		if len(named) == 1 {
			s.reach(named[0].file, named[0].decl, functions)
		}
		return true
	})
}

// pkg tells a package from all others of the project.
func (f *goSource) pkg() string { return path.Dir(f.name) + ":" + f.syntax.Name.Name }
