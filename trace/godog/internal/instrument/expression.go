package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"strconv"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String,
	types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32,
	types.Int64: reflect.Int64, types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16,
	types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64, types.Uintptr: reflect.Uintptr,
}

func kindOf(t types.Type) reflect.Kind {
	if isTypeParameter(t) {
		return reflect.Invalid
	}
	switch u := types.Default(t).Underlying().(type) {
	case *types.Basic:
		return basicKinds[u.Kind()]
	case *types.Struct:
		return reflect.Struct
	case *types.Array:
		return reflect.Array
	case *types.Slice:
		return reflect.Slice
	case *types.Map:
		return reflect.Map
	case *types.Interface:
		return reflect.Interface
	case *types.Chan:
		return reflect.Chan
	}
	return reflect.Invalid
}

func node(op probe.Op, args ...*probe.Node) *probe.Node { return &probe.Node{Op: op, Args: args} }

func constantNode(v constant.Value, t types.Type) *probe.Node {
	n := &probe.Node{Op: probe.OpConst, Kind: kindOf(t), Type: typePath(t), Name: v.ExactString()}
	switch {
	case n.Kind == reflect.Float32 || n.Kind == reflect.Float64:
		x, _ := constant.Float64Val(v)
		n.Name = strconv.FormatFloat(x, 'g', -1, 64)
	case basicInfo(t)&types.IsInteger != 0:
		n.Name = constant.ToInt(v).ExactString()
	case v.Kind() == constant.String:
		n.Name = strconv.QuoteToASCII(constant.StringVal(v))
	}
	return n
}

// values describes a list of expressions that gives the wanted number of
// values, or as many as it has if want is 0.
func (g *glueWriter) values(u *unit, list []ast.Expr, want int) []*probe.Node {
	if len(list) == 1 {
		call, isCall := ast.Unparen(list[0]).(*ast.CallExpr)
		if tuple, ok := g.info.TypeOf(list[0]).(*types.Tuple); isCall && ok && tuple.Len() > 1 {
			return g.multiple(u, call, tuple.Len())
		}
		if want == 2 {
			return []*probe.Node{node(probe.OpCommaOK, g.expr(u, list[0]))}
		}
	}
	var nodes []*probe.Node
	for _, e := range list {
		nodes = append(nodes, g.expr(u, e))
	}
	return nodes
}

// multiple describes a call with several results. Nothing can stand beside
// such a call, so it opens along with its parent.
func (g *glueWriter) multiple(parent *unit, call *ast.CallExpr, results int) []*probe.Node {
	// Nor could it open after an earlier call of its parent's.
	outer, isOperand := g.parents[call].(*ast.CallExpr)
	if results > 5 || parent.last != nil || isOperand && g.callee(outer).builtin != "" {
		panic(unsupported("has a call with results that bddup cannot follow"))
	}
	u := g.unit(probe.OpCall, call.Lparen, 0)
	parent.early = u
	g.insert(call.Pos(), fmt.Sprintf(" %s.R%d(", probeName, results))
	g.describeCall(u, u.node, call)
	g.insert(call.End(), ")("+frameName+")")
	parent.adopt(u)
	nodes := make([]*probe.Node, results)
	for i := range nodes {
		nodes[i] = u.result(i)
	}
	return nodes
}

// expr describes an expression of one value, and wraps the calls in it.
func (g *glueWriter) expr(u *unit, e ast.Expr) *probe.Node {
	tv := g.info.Types[e]
	switch {
	case e == nil, tv.IsNil():
		return blank()
	case tv.Value != nil:
		n := constantNode(tv.Value, tv.Type)
		n.Instance, n.Owner = g.productionConstant(e), g.ownerOf(tv.Type)
		return n
	case g.variable(e) != nil:
		return g.variableNode(u, e)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return g.expr(u, e.X)
	case *ast.Ident:
		return g.functionValue(e)
	case *ast.SelectorExpr:
		return g.selector(u, e)
	case *ast.StarExpr:
		return node(probe.OpDeref, g.expr(u, e.X))
	case *ast.IndexListExpr:
		return g.expr(u, e.X)
	case *ast.IndexExpr:
		return g.indexed(u, e)
	case *ast.SliceExpr:
		x := g.expr(u, e.X)
		if is[*types.Array](g.info.TypeOf(e.X)) {
			x = node(probe.OpAddr, x)
		}
		return node(probe.OpSlice, x, g.expr(u, e.Low), g.expr(u, e.High), g.expr(u, e.Max))
	case *ast.TypeAssertExpr:
		t := g.info.TypeOf(e.Type)
		n := g.typed(probe.OpAssert, t, g.expr(u, e.X))
		n.Pkg = typeText(t)
		return n
	case *ast.UnaryExpr:
		return g.unary(u, e)
	case *ast.BinaryExpr:
		return g.binary(u, e)
	case *ast.CompositeLit:
		return g.composite(u, e)
	case *ast.FuncLit:
		n := &probe.Node{Op: probe.OpFunc, Owner: probe.Glue, Callback: g.callbacks[g.key(e)]}
		n.Name, n.Args, _ = g.shape(u, e.Pos(), false, e)
		g.glueLiterals(e)
		return n
	case *ast.CallExpr:
		return g.call(u, e)
	}
	panic(unsupported("has an expression that bddup cannot follow"))
}

// typed describes an expression that makes a value of a type.
func (g *glueWriter) typed(op probe.Op, t types.Type, args ...*probe.Node) *probe.Node {
	return &probe.Node{Op: op, Kind: kindOf(t), Type: g.typeName(t), Owner: g.ownerOf(t), Args: args}
}

func operator(op string, t types.Type, args ...*probe.Node) *probe.Node {
	return &probe.Node{Op: probe.OpOperator, Name: op, Kind: kindOf(t), Type: typePath(t), Args: args}
}

func (g *glueWriter) unary(u *unit, e *ast.UnaryExpr) *probe.Node {
	switch e.Op {
	case token.ARROW:
		panic(unsupported("uses channels"))
	case token.AND:
		return node(probe.OpAddr, g.expr(u, e.X))
	}
	return operator(e.Op.String(), g.info.TypeOf(e), g.expr(u, e.X))
}

func (g *glueWriter) binary(u *unit, e *ast.BinaryExpr) *probe.Node {
	if isLogic(e) {
		return g.logic(u, e)
	}
	n := operator(e.Op.String(), g.info.TypeOf(e), g.expr(u, e.X), g.expr(u, e.Y))
	n.Boxed = types.IsInterface(g.info.TypeOf(e.X)) || types.IsInterface(g.info.TypeOf(e.Y))
	return n
}

func (g *glueWriter) indexed(u *unit, e *ast.IndexExpr) *probe.Node {
	x, t := g.expr(u, e.X), g.info.TypeOf(e.X)
	switch {
	case is[*types.Signature](t): // an instance of a generic function
		return x
	case kindOf(pointee(t)) == reflect.Invalid:
		panic(unsupported("indexes a value of a type parameter"))
	case is[*types.Pointer](t):
		x = node(probe.OpDeref, x)
	}
	return &probe.Node{Op: probe.OpIndex, Kind: kindOf(pointee(t)), Args: []*probe.Node{x, g.expr(u, e.Index)}}
}

func (g *glueWriter) variableNode(u *unit, e ast.Expr) *probe.Node {
	v := g.variable(e)
	n := u.local(types.ExprString(ast.Unparen(e)), g.variablePlace(v))
	switch n.Counter = g.counters[v]; {
	case !isGlobal(v) && within(v.Pos(), g.function), g.isTableVariable(v):
	case !isGlobal(v):
		n.Owner, n.Name, n.Many = probe.Glue, g.pkg.Path+"."+n.Place, g.hasInstances(v)
	default:
		n.Owner, n.Name = cmp.Or(g.owners[qualified(v)], probe.Library), qualified(v)
	}
	return n
}

// hasInstances reports whether a captured variable may be made several times with other values:
// in a loop, or by a function that takes or gives anything but a test or godog's registry.
func (g *glueWriter) hasInstances(v *types.Var) bool {
	for n := g.function; n != nil; n = g.parents[n] {
		var typ *ast.FuncType
		switch n := n.(type) {
		case *ast.FuncLit:
			typ = n.Type
		case *ast.FuncDecl:
			typ = n.Type
		}
		isFactory := typ != nil && (typ.Results != nil || !all(typ.Params.List, g.isFromRunner))
		if within(v.Pos(), n) && (isLoop(n) || isFactory) {
			return true
		}
	}
	return false
}

func (g *glueWriter) isFromRunner(parameter *ast.Field) bool {
	obj := named(pointee(g.info.TypeOf(parameter.Type)))
	return obj != nil && (packagePath(obj) == "testing" || packagePath(obj) == probe.GodogPath)
}

// along follows the fields of a selector from its operand, and returns the type reached.
func (g *glueWriter) along(u *unit, e *ast.SelectorExpr) (*probe.Node, types.Type) {
	n, t := g.expr(u, e.X), g.info.TypeOf(e.X)
	for _, h := range hops(g.info.Selections[e]) {
		if h.indirect {
			n = node(probe.OpDeref, n)
		}
		n = &probe.Node{Op: probe.OpField, Name: h.field.Name(), N: h.index, Args: []*probe.Node{n}}
		t = h.field.Type()
	}
	return n, t
}

func (g *glueWriter) selector(u *unit, e *ast.SelectorExpr) *probe.Node {
	switch sel := g.info.Selections[e]; {
	case sel == nil:
		return g.functionValue(e.Sel)
	case sel.Kind() == types.MethodExpr:
		panic(unsupported("has a method expression"))
	case sel.Kind() == types.MethodVal:
		n := g.functionValue(e.Sel)
		n.Callee = g.receiver(u, e)
		return n
	}
	n, _ := g.along(u, e)
	return n
}

// typeName is typePath that tells apart the types of one name that functions declare.
func (g *glueWriter) typeName(t types.Type) string {
	name := typePath(t)
	g.eachReached(t, func(part types.Type) {
		if obj := named(part); obj != nil && !isGlobal(obj) {
			name += " " + typePath(part.Underlying())
		}
	})
	return name
}

// ownerOf returns Production if production declares a type, or a part of it.
func (g *glueWriter) ownerOf(t types.Type) (owner probe.Owner) {
	obj := named(pointee(t))
	types.TypeString(t, func(pkg *types.Package) string {
		if g.packages[pkg.Path()] && (obj == nil || g.owners[qualified(obj)] == probe.Production) {
			owner = probe.Production
		}
		return ""
	})
	return owner
}

// functionValue describes a named function that is used as a value. Its target
// lets the probe take a call of the value for a call of the function.
func (g *glueWriter) functionValue(name *ast.Ident) *probe.Node {
	fn, ok := g.info.ObjectOf(name).(*types.Func)
	if !ok {
		panic(unsupported("has an expression that bddup cannot follow"))
	}
	target := &probe.Node{Op: probe.OpCall}
	g.nameCallee(target, name)
	return &probe.Node{
		Op: probe.OpFunc, Name: qualified(fn), Owner: target.Owner, Instance: target.Instance,
		Callback: g.callbacks[qualified(fn)], Targets: []*probe.Node{target},
	}
}

// nameCallee says in n which function a name stands for.
func (g *glueWriter) nameCallee(n *probe.Node, name *ast.Ident) {
	c := g.calleeOf(g.info.ObjectOf(name).(*types.Func))
	n.Owner, n.Rule, n.Pkg, n.Type, n.Name = c.owner, c.rule, packagePath(c.fn), receiverName(c.fn), c.fn.Name()
	for t := range g.info.Instances[name].TypeArgs.Types() {
		n.Instance += " " + g.typeName(t)
	}
	// Production may give the outer type a method that hides the one it has by embedding.
	method, _ := g.parents[name].(*ast.SelectorExpr)
	sel := g.info.Selections[method]
	if sel != nil && len(sel.Index()) > 1 && g.ownerOf(sel.Recv()) == probe.Production {
		n.Instance, n.Rule = "by way of "+typeText(pointee(sel.Recv())), ""
	}
}

// receiver describes the operand of a method as the method gets it.
func (g *glueWriter) receiver(u *unit, e *ast.SelectorExpr) *probe.Node {
	n, t := g.along(u, e)
	wantsPointer := hasPointerReceiver(g.info.Selections[e].Obj())
	switch isPointer := is[*types.Pointer](t); {
	case wantsPointer && !isPointer:
		return node(probe.OpAddr, n)
	case isPointer && !wantsPointer:
		return node(probe.OpDeref, n)
	}
	return n
}

func (g *glueWriter) logic(parent *unit, e *ast.BinaryExpr) *probe.Node {
	u := g.unit(probe.OpLogic, e.OpPos, 0)
	u.node.Name = e.Op.String()
	left, right := g.unit(probe.OpIf, e.OpPos, 2), g.unit(probe.OpIf, e.OpPos, 3)
	g.boolean(u, e, func() {
		g.boolean(left, e.X, func() { left.node.Args = []*probe.Node{g.expr(left, e.X)} })
		g.boolean(right, e.Y, func() { right.node.Args = []*probe.Node{g.expr(right, e.Y)} })
	})
	left.node.Region, right.node.Name = g.describeRegion(left, e.Pos(), e.Y), "operand"
	left.node.Region.Shape += e.Op.String()
	left.node.Region.From = u.node.ID
	u.node.Args = []*probe.Node{left.result(0), right.result(0)}
	parent.adopt(u)
	return u.result(0)
}

func (g *glueWriter) composite(u *unit, e *ast.CompositeLit) *probe.Node {
	t := pointee(g.info.TypeOf(e))
	n := g.typed(probe.OpLiteral, t)
	next := int64(0)
	for _, element := range e.Elts {
		key := constantNode(constant.MakeInt64(next), types.Typ[types.Int])
		s, isStruct := t.Underlying().(*types.Struct)
		switch pair, keyed := element.(*ast.KeyValueExpr); {
		case keyed && isStruct:
			key, element = fieldKey(g.info.ObjectOf(pair.Key.(*ast.Ident))), pair.Value
		case isStruct:
			key = fieldKey(s.Field(int(next)))
		case keyed && n.Kind == reflect.Map:
			key, element, n.Boxed = g.expr(u, pair.Key), pair.Value, types.IsInterface(partsOf(t)[0])
		case keyed:
			next, _ = constant.Int64Val(constant.ToInt(g.info.Types[pair.Key].Value))
			key, element = constantNode(constant.MakeInt64(next), types.Typ[types.Int]), pair.Value
		}
		n.Args, next = append(n.Args, key, g.expr(u, element)), next+1
	}
	if is[*types.Pointer](g.info.TypeOf(e)) { // the & was left out
		return node(probe.OpAddr, n)
	}
	return n
}

func fieldKey(field types.Object) *probe.Node {
	n := constantNode(constant.MakeString(field.Name()), types.Typ[types.String])
	n.Boxed = types.IsInterface(field.Type())
	return n
}

func (g *glueWriter) call(parent *unit, e *ast.CallExpr) *probe.Node {
	switch c := g.callee(e); {
	case c.conversion:
		return g.conversion(parent, e)
	case c.builtin != "":
		return g.builtin(parent, c.builtin, e)
	}
	u := g.unit(probe.OpCall, e.Lparen, 0)
	g.insertLater(e.Pos(), func() string { return " " + probeName + ".R1(" + u.open() + ", " })
	g.describeCall(u, u.node, e)
	g.insert(e.End(), ")")
	parent.adopt(u)
	return u.result(0)
}

// describeCall fills in n, whose operands belong to u.
func (g *glueWriter) describeCall(u *unit, n *probe.Node, e *ast.CallExpr) {
	c := g.callee(e)
	n.Owner, n.Spread = c.owner, e.Ellipsis.IsValid()
	method, _ := withoutTypeArguments(e.Fun, c.fn != nil).(*ast.SelectorExpr)
	switch sel := g.info.Selections[method]; {
	case c.fn == nil:
		n.Callee = g.expr(u, e.Fun)
	case sel != nil && sel.Kind() == types.MethodExpr:
		panic(unsupported("calls a method expression"))
	default:
		if g.nameCallee(n, nameIn(withoutTypeArguments(e.Fun, true))); sel != nil {
			n.Callee = g.receiver(u, method)
		}
	}
	n.Args = g.values(u, e.Args, 0)
}

func withoutTypeArguments(e ast.Expr, isFunction bool) ast.Expr {
	switch index := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		if isFunction {
			e = index.X
		}
	case *ast.IndexListExpr:
		e = index.X
	}
	return ast.Unparen(e)
}

func (g *glueWriter) builtin(u *unit, name string, e *ast.CallExpr) *probe.Node {
	n := &probe.Node{Op: probe.OpBuiltin, Name: name, Spread: e.Ellipsis.IsValid()}
	args := e.Args
	switch name {
	case "close":
		panic(unsupported("uses channels"))
	case "recover":
		panic(unsupported("recovers from panics"))
	case "make", "append":
		n.Type, n.Kind = g.typeName(g.info.TypeOf(e)), kindOf(g.info.TypeOf(e))
	case "new":
		n.Type = g.typeName(pointee(g.info.TypeOf(e)))
	}
	if len(args) > 0 && g.info.Types[args[0]].IsType() {
		zero := &probe.Node{Op: probe.OpLiteral, Kind: reflect.Struct, Type: n.Type, Owner: g.ownerOf(g.info.TypeOf(e))}
		n.Args, args = []*probe.Node{zero}, args[1:]
	}
	n.Args = append(n.Args, g.values(u, args, 0)...)
	return n
}

var sizes = types.SizesFor("gc", "amd64")

func (g *glueWriter) conversion(u *unit, e *ast.CallExpr) *probe.Node {
	from, to := g.info.TypeOf(e.Args[0]), g.info.TypeOf(e)
	n := g.typed(probe.OpConvert, to, g.expr(u, e.Args[0]))
	switch texts := typeText(from) + " " + typeText(to); {
	case types.Identical(from, to) && !g.info.Types[e.Args[0]].IsNil() && !g.isUntyped(e.Args[0]):
		return n.Args[0]
	case texts == "string []uint8", texts == "[]uint8 string":
		n.Name = probe.Copies
	case widens(from, to):
		n.Name = probe.Widens
	case g.info.Types[e.Args[0]].IsNil(), basicInfo(from) == 0 && kindOf(from) == kindOf(to) && !isTypeParameter(to):
		n.Name = probe.Retypes
	}
	return n
}

func isTypeParameter(t types.Type) bool {
	_, is := types.Unalias(t).(*types.TypeParam)
	return is
}

// widens reports whether each value of one basic type is the same value in another.
func widens(from, to types.Type) bool {
	a, b := basicInfo(from), basicInfo(to)
	switch {
	case a == 0 || a&types.IsUntyped != 0:
		return false
	case types.Identical(from.Underlying(), to.Underlying()):
		return true
	case a&b&types.IsInteger == 0:
		return false
	case a&types.IsUnsigned == b&types.IsUnsigned:
		return sizes.Sizeof(to) >= sizes.Sizeof(from)
	}
	return a&types.IsUnsigned != 0 && sizes.Sizeof(to) > sizes.Sizeof(from)
}
