package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// A goWalker makes the summary of one function, with the function literals in it.
type goWalker struct {
	*goProgram
	*summary
	info     *types.Info
	function ast.Node
	params   *ast.FieldList
	body     *ast.BlockStmt

	numbers map[types.Object]int
	// shared are the locals that may lead to memory which this call did not make.
	shared map[types.Object]bool
	// set are the stretches of code in which a variable has certainly been assigned.
	set     map[types.Object][][2]token.Pos
	targets map[ast.Expr]bool
}

func (w *goWalker) walk() {
	w.numbers, w.shared = map[types.Object]int{}, map[types.Object]bool{}
	w.set, w.targets = map[types.Object][][2]token.Pos{}, map[ast.Expr]bool{}
	for _, field := range w.params.List {
		if t := w.info.TypeOf(field.Type); t != nil && t.String() == "context.Context" {
			continue
		}
		for _, name := range field.Names {
			w.numbers[w.info.Defs[name]] = len(w.numbers) + 1
		}
	}
	ast.PreorderStack(w.function, nil, w.noteAssignment)
	ast.PreorderStack(w.body, nil, w.visit)
}

func (w *goWalker) isLocal(o types.Object) bool {
	return o == nil || o.Pos() >= w.function.Pos() && o.Pos() < w.function.End()
}

func (w *goWalker) noteAssignment(n ast.Node, stack []ast.Node) bool {
	var left, right []ast.Expr
	switch n := n.(type) {
	case *ast.Field:
		for _, name := range n.Names {
			w.shared[w.info.Defs[name]] = true
		}
	case *ast.RangeStmt:
		left = []ast.Expr{n.Key, n.Value}
	case *ast.ValueSpec:
		for _, name := range n.Names[:min(len(n.Names), len(n.Names)*len(n.Values))] {
			left = append(left, name)
		}
		right = n.Values
	case *ast.AssignStmt:
		left, right = n.Lhs, n.Rhs
		scope := stack[len(stack)-1]
		if _, isIf := scope.(*ast.IfStmt); isIf {
			if _, isElse := stack[len(stack)-2].(*ast.IfStmt); !isElse {
				scope = stack[len(stack)-2]
			}
		}
		for _, e := range left {
			if id, ok := e.(*ast.Ident); ok && n.Tok == token.ASSIGN {
				w.targets[id] = true
				w.set[w.info.Uses[id]] = append(w.set[w.info.Uses[id]], [2]token.Pos{n.End(), scope.End()})
			}
		}
	}
	for i, e := range left {
		if id, ok := e.(*ast.Ident); ok {
			o := w.info.ObjectOf(id)
			w.shared[o] = w.shared[o] || len(left) != len(right) || !w.isNew(right[i], o)
			if w.numbers[o] > 0 { // it is no longer the step's argument
				w.data[w.numbers[o]], w.numbers[o] = true, 0
			}
		}
	}
	return true
}

func (w *goWalker) isNew(e ast.Expr, variable types.Object) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return true
	case *ast.UnaryExpr:
		_, literal := e.X.(*ast.CompositeLit)
		return literal
	case *ast.CallExpr:
		if b, ok := typeutil.Callee(w.info, e).(*types.Builtin); ok {
			first, _ := e.Args[0].(*ast.Ident)
			return b.Name() == "new" || b.Name() == "make" ||
				b.Name() == "append" && first != nil && w.info.Uses[first] == variable
		}
	}
	return false
}

func (w *goWalker) visit(n ast.Node, stack []ast.Node) bool {
	switch n := n.(type) {
	case *ast.GoStmt, *ast.SendStmt, *ast.SelectStmt:
		w.unknown = true
	case *ast.AssignStmt:
		for _, e := range n.Lhs {
			w.write(e)
		}
	case *ast.IncDecStmt:
		w.write(n.X)
	case *ast.RangeStmt:
		_, isChannel := w.underlying(n.X).(*types.Chan)
		w.unknown = w.unknown || isChannel
		for _, e := range []ast.Expr{n.Key, n.Value} {
			if e != nil {
				w.write(e)
			}
		}
	case *ast.UnaryExpr:
		if _, literal := n.X.(*ast.CompositeLit); n.Op == token.AND && !literal {
			w.write(n.X)
		}
		w.unknown = w.unknown || n.Op == token.ARROW
	case *ast.StarExpr:
		w.readsAll = w.readsAll || w.info.Types[n].IsValue()
	case *ast.CallExpr:
		w.call(n)
	case *ast.Ident:
		w.use(n, stack)
	}
	if e, ok := n.(ast.Expr); ok && w.isStoredFunction(e) {
		w.unknown = true
	}
	return true
}

// isStoredFunction reports whether e is a function that was not written here or named.
func (w *goWalker) isStoredFunction(e ast.Expr) bool {
	if tv := w.info.Types[e]; !tv.IsValue() {
		return false
	} else if _, ok := tv.Type.Underlying().(*types.Signature); !ok {
		return false
	}
	switch e := e.(type) {
	case *ast.FuncLit:
		return false
	case *ast.Ident:
		v, isVariable := w.info.Uses[e].(*types.Var)
		return isVariable && !w.isLocal(v)
	case *ast.SelectorExpr:
		_, isField := w.info.Uses[e.Sel].(*types.Var)
		return isField
	}
	return true
}

func (w *goWalker) use(id *ast.Ident, stack []ast.Node) {
	switch o := w.info.Uses[id].(type) {
	case *types.Func:
		w.reach(o.Origin())
	case *types.Var:
		parent := stack[len(stack)-1]
		index, _ := parent.(*ast.IndexExpr)
		isKey := index != nil && index.Index == id && w.isMap(index.X)
		if n := w.numbers[o]; n > 0 && !isKey && !slices.ContainsFunc(stack, w.isMessage) {
			w.data[n] = true
		}
		pair, inPair := parent.(*ast.KeyValueExpr)
		if namesField := inPair && pair.Key == id; o.IsField() && !namesField || !o.IsField() && !w.isLocal(o) {
			w.read(id, o, stack)
		}
	}
}

// read notes the use of a field or of a variable that is not local.
func (w *goWalker) read(id *ast.Ident, v *types.Var, stack []ast.Node) {
	exposed := !w.targets[id] && !w.isSet(id, stack)
	if v.Pkg() != nil && v.Parent() == v.Pkg().Scope() {
		w.exposed[w.id(v)] = w.exposed[w.id(v)] || exposed
	}
	var e ast.Expr = id
	if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok && selector.Sel == id {
		e, stack = selector, stack[:len(stack)-1]
	}
	if p := (place{name: w.id(v.Origin())}); exposed {
		if index, ok := stack[len(stack)-1].(*ast.IndexExpr); ok && index.X == e {
			p.param = w.key(index)
		}
		w.reads = append(w.reads, p)
	}
}

func (w *goWalker) isSet(id *ast.Ident, stack []ast.Node) bool {
	return slices.ContainsFunc(w.set[w.info.Uses[id]], func(s [2]token.Pos) bool {
		return s[0] <= id.Pos() && id.Pos() < s[1] && !slices.ContainsFunc(stack, func(n ast.Node) bool {
			_, later := n.(*ast.FuncLit)
			return later && n.Pos() >= s[0]
		})
	})
}

func (w *goWalker) isMap(e ast.Expr) bool {
	_, ok := w.underlying(e).(*types.Map)
	return ok
}

func (w *goWalker) key(index *ast.IndexExpr) int {
	if id, ok := index.Index.(*ast.Ident); ok && w.isMap(index.X) && types.Identical(w.info.TypeOf(id), types.Typ[types.String]) {
		return w.numbers[w.info.Uses[id]]
	}
	return 0
}

// isMessage reports whether n returns the error with which a step fails.
func (w *goWalker) isMessage(n ast.Node) bool {
	if r, ok := n.(*ast.ReturnStmt); ok && len(r.Results) > 0 {
		if call, ok := r.Results[len(r.Results)-1].(*ast.CallExpr); ok {
			fn, _ := typeutil.Callee(w.info, call).(*types.Func)
			return fn != nil && fn.FullName() == "fmt.Errorf"
		}
	}
	return false
}

// write notes an assignment to e.
func (w *goWalker) write(e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if o := w.info.ObjectOf(e); !w.isLocal(o) {
			w.writes = append(w.writes, place{name: w.id(o)})
		}
	case *ast.SelectorExpr:
		if id, ok := e.X.(*ast.Ident); ok && w.isLocal(w.info.Uses[id]) {
			if s := w.info.Selections[e]; s != nil && (!s.Indirect() || !w.shared[w.info.Uses[id]] && len(s.Index()) == 1) {
				return
			}
		}
		// Whoever reads the object as a whole sees this too, so the way to it counts as written if it is held by value.
		if _, byValue := w.underlying(e.X).(*types.Struct); byValue {
			w.write(e.X)
		}
		w.writes = append(w.writes, place{name: w.id(w.info.Uses[e.Sel])})
	case *ast.IndexExpr:
		w.writeWithin(e.X, w.key(e))
	default:
		w.unknown = true
	}
}

// writeWithin notes a change to the elements of e.
func (w *goWalker) writeWithin(e ast.Expr, key int) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if o := w.info.Uses[e]; w.isLocal(o) || len(w.set[o]) > 0 {
			w.unknown = w.unknown || w.shared[o]
		} else {
			w.writes = append(w.writes, place{w.id(o), key})
		}
	case *ast.SelectorExpr:
		w.writes = append(w.writes, place{w.id(w.info.Uses[e.Sel]), key})
	case *ast.IndexExpr:
		id, _ := e.X.(*ast.Ident)
		w.unknown = w.unknown || id != nil && w.isLocal(w.info.Uses[id])
		w.writeWithin(e.X, 0)
	default:
		w.unknown = true
	}
}

// reach notes that a function may be called.
func (w *goWalker) reach(fn *types.Func) {
	name := fn.FullName()
	isKnown := goPure.MatchString(name) || goReaders.MatchString(name) || goWriters.MatchString(name)
	switch receiver := fn.Signature().Recv(); {
	case w.functions[w.id(fn)] != nil:
		w.unknown = w.unknown || fn.Name() == "As" // it fills its argument
		w.calls = append(w.calls, w.functions[w.id(fn)])
	case receiver != nil && types.IsInterface(receiver.Type()):
		w.calls = append(w.calls, w.methods[fn.Name()]...)
		w.unknown = w.unknown || fn.Name() == "As" || !isKnown && (len(w.methods[fn.Name()]) == 0 || !w.own[fn.Pkg().Path()])
	default:
		w.unknown = w.unknown || !isKnown
	}
}

// call notes what a builtin or a library does to its arguments.
func (w *goWalker) call(call *ast.CallExpr) {
	switch fn := typeutil.Callee(w.info, call).(type) {
	case *types.Builtin:
		if slices.Contains([]string{"delete", "copy", "clear", "close"}, fn.Name()) {
			w.writeWithin(call.Args[0], 0)
		}
	case *types.Func:
		name := fn.FullName()
		if goFillers.MatchString(name) && len(call.Args) > 0 {
			_, isAddress := call.Args[len(call.Args)-1].(*ast.UnaryExpr)
			// An As method passes on the target that its own caller has answered for.
			decl, _ := w.function.(*ast.FuncDecl)
			w.unknown = w.unknown || !isAddress && (decl == nil || decl.Recv == nil || decl.Name.Name != "As")
		}
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok && goWriters.MatchString(name) && fn.Name() != "String" {
			if fn.Signature().Recv() != nil {
				w.writeWithin(selector.X, 0)
			} else {
				w.writeWithin(call.Args[0], 0)
			}
		}
		if goReaders.MatchString(name) && name != "fmt.Errorf" && slices.ContainsFunc(call.Args, w.isObject) {
			w.readsAll = true
			methods := []string{"String", "Error", "MarshalJSON", "UnmarshalJSON"}
			if fn.Pkg().Path() == "errors" {
				methods = []string{"Is", "As", "Unwrap"}
			}
			for _, method := range methods {
				w.calls = append(w.calls, w.methods[method]...)
			}
		}
	}
}

func (w *goWalker) isObject(e ast.Expr) bool {
	_, basic := w.info.TypeOf(e).(*types.Basic)
	return !basic
}

// underlying is nil for what has no type, such as a package's name.
func (w *goWalker) underlying(e ast.Expr) types.Type {
	if t := w.info.TypeOf(e); t != nil {
		return t.Underlying()
	}
	return nil
}
