package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// A scenario can hand state to a later one through a variable of a package, as with a cache or
// sync.Once, or through an object that glue has built before both. This file finds the code that may.

// noteShared fills in what a function does with such state, its closures aside.
func (f *file) noteShared(body *trace.Body, function ast.Node, block *ast.BlockStmt) {
	reads, changes, resets := map[string]bool{}, map[string]bool{}, map[string]bool{}
	mayHaveLeft := false
	ast.Inspect(function, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return n == function
		case *ast.ReturnStmt, *ast.BranchStmt:
			mayHaveLeft = true
		case *ast.Ident:
			v, ok := f.info.Uses[n].(*types.Var)
			if !ok || !isGlobal(v) || !f.packages[v.Pkg().Path()] {
				break
			}
			switch name := qualified(v); {
			case resets[name]:
			case !mayHaveLeft && !reads[name] && !changes[name] && f.overwrites(n, block):
				resets[name] = true
			case f.mayChange(n):
				changes[name] = true
			default:
				reads[name] = true
			}
		}
		body.Builds = body.Builds || f.Glue && f.builds(n, function)
		return true
	})
	body.Reads, body.Changes, body.Resets = sortedKeys(reads), sortedKeys(changes), sortedKeys(resets)
}

// qualifiedUse returns the whole of pkg.Name for its Name.
func (f *file) qualifiedUse(id *ast.Ident) ast.Expr {
	if s, ok := f.parents[id].(*ast.SelectorExpr); ok && s.Sel == id {
		return s
	}
	return id
}

// overwrites reports whether one of a block's own statements gives a variable a value that is not made from it.
func (f *file) overwrites(id *ast.Ident, block *ast.BlockStmt) bool {
	e := f.qualifiedUse(id)
	assign, ok := f.parents[e].(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || f.parents[assign] != ast.Node(block) || !slices.Contains(assign.Lhs, e) {
		return false
	}
	again := func(other *ast.Ident) bool { return other != id && f.info.Uses[other] == f.info.Uses[id] }
	return !containsNode(assign, again)
}

// mayChange reports whether a use of a variable can change it or what it leads to, or lets other code do so.
func (f *file) mayChange(id *ast.Ident) bool {
	return f.changesThrough(id, f.qualifiedUse(id), map[types.Object]bool{})
}

// changesThrough follows a value through local variables, parameters and results, of which it has met those
// in seen. The value is a use of the variable id, or a call of the function id.
func (f *file) changesThrough(id *ast.Ident, value ast.Expr, seen map[types.Object]bool) bool {
	e := f.longestPath(value)
	t := f.info.TypeOf(e)
	switch use := f.parents[e].(type) {
	case *ast.SelectorExpr:
		return !isInert(t) && (f.takesAddress(use) || leadsOn(t))
	case *ast.AssignStmt:
		if slices.Contains(use.Lhs, e) {
			return e != ast.Expr(id) || !seen[f.info.Uses[id]] // a copy may be given another value
		}
		return leadsOn(t) && f.copyChanges(use.Lhs[slices.Index(use.Rhs, e)], seen)
	case *ast.ReturnStmt:
		return leadsOn(t) && f.callersChange(use, seen)
	case *ast.IncDecStmt:
		return true
	case *ast.UnaryExpr:
		return use.Op == token.AND || use.Op == token.ARROW
	case *ast.BinaryExpr:
		return false
	case *ast.RangeStmt:
		return use.X != e || f.rangeChanges(use, seen)
	case *ast.CallExpr:
		if use.Fun == e {
			return e != f.qualifiedUse(id) || !f.plainFunctions[qualified(f.info.Uses[id])]
		}
		return leadsOn(t) && f.callChanges(use, slices.Index(use.Args, e), seen)
	}
	return leadsOn(t)
}

func (f *file) rangeChanges(s *ast.RangeStmt, seen map[types.Object]bool) bool {
	if t := f.info.TypeOf(s.X); t == nil || is[*types.Chan](t) || is[*types.Signature](t) {
		return true
	}
	return slices.ContainsFunc([]ast.Expr{s.Key, s.Value}, func(item ast.Expr) bool {
		return item != nil && leadsOn(f.info.TypeOf(item)) && f.copyChanges(item, seen)
	})
}

// longestPath returns the largest expression that only picks a part of e.
func (f *file) longestPath(e ast.Expr) ast.Expr {
	for {
		selector, _ := f.parents[e].(*ast.SelectorExpr)
		isField := f.info.Selections[selector] != nil && f.info.Selections[selector].Kind() == types.FieldVal
		if !isField && operandOf(f.parents[e]) != e {
			return e
		}
		e = f.parents[e].(ast.Expr)
	}
}

// copyChanges reports whether what is assigned to a target may be changed through it.
func (f *file) copyChanges(target ast.Expr, seen map[types.Object]bool) bool {
	id, ok := target.(*ast.Ident)
	if ok && id.Name == "_" {
		return false
	}
	v, isVariable := f.info.ObjectOf(id).(*types.Var)
	if !isVariable || isGlobal(v) || v.Kind() == types.ResultVar {
		return true
	}
	if seen[v] {
		return false
	}
	seen[v] = true
	return slices.ContainsFunc(f.uses[v], func(use *ast.Ident) bool { return f.changesThrough(use, use, seen) })
}

// callersChange reports whether a result may be changed. Only the callers of a plain function are known.
func (f *file) callersChange(s *ast.ReturnStmt, seen map[types.Object]bool) bool {
	decl, ok := f.enclosingFunction(s).(*ast.FuncDecl)
	if !ok || decl.Recv != nil || decl.Type.Results.NumFields() != 1 || len(decl.Type.Results.List[0].Names) > 0 {
		return true
	}
	fn := f.info.Defs[decl.Name]
	if fn == nil || seen[fn] {
		return fn == nil
	}
	seen[fn] = true
	for _, other := range f.files {
		changes := func(use *ast.Ident) bool {
			name := other.qualifiedUse(use)
			call, ok := other.parents[name].(*ast.CallExpr)
			return !ok || call.Fun != name || other.changesThrough(use, call, seen)
		}
		for obj, uses := range other.uses {
			if obj.Name() == fn.Name() && qualified(obj) == qualified(fn) && slices.ContainsFunc(uses, changes) {
				return true
			}
		}
	}
	return false
}

// readers change and keep none of their arguments.
var readers = strings.Fields(`slices.Contains slices.Index slices.Equal strings.Join
	bytes.Equal bytes.Contains bytes.HasPrefix bytes.HasSuffix`)

// callChanges reports whether a call may change what its nth argument leads to.
func (f *file) callChanges(call *ast.CallExpr, n int, seen map[types.Object]bool) bool {
	id, _ := call.Fun.(*ast.Ident)
	if s, ok := call.Fun.(*ast.SelectorExpr); ok {
		if id = s.Sel; f.info.Selections[s] != nil && f.info.Selections[s].Kind() != types.MethodVal {
			return true
		}
	}
	called := f.info.Uses[id]
	fn, isFunction := called.(*types.Func)
	if !isFunction {
		return called == nil || called.Pkg() != nil || !slices.Contains([]string{"len", "cap", "string"}, called.Name())
	}
	own, isOwn := f.declarations[qualified(called)]
	if !isOwn {
		return !slices.Contains(readers, qualified(called))
	}
	var parameters []*ast.Ident
	for _, field := range own.decl.Type.Params.List {
		parameters = append(parameters, field.Names...)
	}
	return fn.Signature().Variadic() || n < len(parameters) && own.file.copyChanges(parameters[n], seen)
}

func operandOf(n ast.Node) ast.Expr {
	switch n := n.(type) {
	case *ast.ParenExpr:
		return n.X
	case *ast.StarExpr:
		return n.X
	case *ast.SliceExpr:
		return n.X
	case *ast.IndexExpr:
		return n.X
	case *ast.TypeAssertExpr:
		return n.X
	}
	return nil
}

// inertTypes have no state that one scenario could hand to another.
var inertTypes = strings.Fields(`regexp.Regexp embed.FS strings.Replacer time.Time time.Location reflect.Type
	sync.Mutex sync.RWMutex sync.Pool log.Logger log/slog.Logger testing.T testing.M`)

func isInert(t types.Type) bool {
	if t == nil {
		return false
	}
	declared, ok := types.Unalias(pointee(t)).(*types.Named)
	if !ok {
		return false
	}
	obj := declared.Obj()
	return obj.Pkg() == nil && obj.Name() == "error" || obj.Pkg() != nil && slices.Contains(inertTypes, qualified(obj))
}

// leadsOn reports whether a copy of a value shares memory with it that could change.
func leadsOn(t types.Type) bool {
	if t == nil {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return u.Kind() == types.UnsafePointer || u.Kind() == types.Invalid
	case *types.Struct, *types.Array, *types.Tuple:
		return !isInert(t) && slices.ContainsFunc(partsOf(t), leadsOn)
	}
	return !isInert(t)
}

// notePlainFunctions finds the variables that start as a function which holds no state.
func (f *file) notePlainFunctions() {
	for n := range ast.Preorder(f.Syntax) {
		spec, ok := n.(*ast.ValueSpec)
		for i := 0; ok && i < len(spec.Values) && len(spec.Values) == len(spec.Names); i++ {
			value := spec.Values[i]
			if s, ok := value.(*ast.SelectorExpr); ok && f.info.Selections[s] == nil {
				value = s.Sel
			}
			id, _ := value.(*ast.Ident)
			_, isFunction := f.info.Uses[id].(*types.Func)
			_, isLiteral := value.(*ast.FuncLit)
			if v := f.info.Defs[spec.Names[i]]; v != nil && isGlobal(v) && (isFunction || isLiteral) {
				f.plainFunctions[qualified(v)] = true
			}
		}
	}
}

// builds reports whether a node of glue makes state that may outlive its function: it calls production
// code, makes an object of the project's own, or declares a variable that a closure may change.
func (f *file) builds(n, function ast.Node) bool {
	_, isVariable := function.(*ast.GenDecl) // what a package's variable holds is followed through that variable
	switch n := n.(type) {
	case *ast.CompositeLit:
		return !isVariable && f.isOwnObject(f.info.TypeOf(n))
	case *ast.CallExpr:
		id, ok := n.Fun.(*ast.Ident)
		return ok && !isVariable && id.Name == "new" && f.isOwnObject(f.info.TypeOf(n))
	case *ast.Ident:
		if fn, ok := f.info.Uses[n].(*types.Func); ok {
			owner, isOwn := f.owners[qualified(fn)]
			return isOwn && owner == probe.Production
		}
		v, ok := f.info.Defs[n].(*types.Var)
		return ok && !v.IsField() && !isGlobal(v) && slices.ContainsFunc(f.uses[v], func(use *ast.Ident) bool {
			return f.enclosingFunction(use) != function && f.mayChange(use) || f.bindsMethod(use)
		})
	}
	return false
}

// bindsMethod reports whether a variable of the project's own type becomes the receiver of a method that may keep it.
func (f *file) bindsMethod(use *ast.Ident) bool {
	s, ok := f.parents[use].(*ast.SelectorExpr)
	return ok && f.info.Selections[s] != nil && f.info.Selections[s].Kind() == types.MethodVal &&
		f.isOwnObject(f.info.TypeOf(use))
}

func (f *file) isOwnObject(t types.Type) bool {
	if t == nil {
		return false
	}
	declared, ok := types.Unalias(pointee(t)).(*types.Named)
	if !ok || declared.Obj().Pkg() == nil || !f.packages[declared.Obj().Pkg().Path()] {
		return false
	}
	_, isBasic := declared.Underlying().(*types.Basic)
	return !isBasic && len(partsOf(declared)) > 0
}
