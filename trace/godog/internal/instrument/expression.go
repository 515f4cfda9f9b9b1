package instrument

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String, types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32,
	types.Int64: reflect.Int64, types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16,
	types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64, types.Uintptr: reflect.Uintptr,
}

func kindOf(t types.Type) reflect.Kind {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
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
	}
	return reflect.Invalid
}

func node(op probe.Op, args ...*probe.Node) *probe.Node { return &probe.Node{Op: op, Args: args} }

func constantNode(v constant.Value, t types.Type) *probe.Node {
	n := &probe.Node{Op: probe.OpConst, Kind: kindOf(t), Type: typeText(t), Name: v.ExactString()}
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
func (g *gluer) values(u *unit, list []ast.Expr, want int) []*probe.Node {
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
func (g *gluer) multiple(parent *unit, call *ast.CallExpr, results int) []*probe.Node {
	// Nor could it open after an earlier call of its parent's.
	if results > 5 || parent.detached || parent.last != nil || g.isBuiltinOperand(g.parents[call]) {
		panic(unsupported("has a call with results that bddup cannot follow"))
	}
	u := g.unit(probe.OpCall, call.Lparen, 0)
	parent.early = u
	g.insert(call.Pos(), fmt.Sprintf("%s.R%d(", probeName, results))
	g.describeCall(u, u.node, call)
	g.insert(call.End(), ")("+frameName+")")
	parent.adopt(u)
	nodes := make([]*probe.Node, results)
	for i := range nodes {
		nodes[i] = &probe.Node{Op: probe.OpResult, ID: u.node.ID, N: i}
	}
	return nodes
}

func (g *gluer) isBuiltinOperand(parent ast.Node) bool {
	call, ok := parent.(*ast.CallExpr)
	return ok && g.callee(call).builtin != ""
}

// expr describes an expression of one value, and wraps the calls in it.
func (g *gluer) expr(u *unit, e ast.Expr) *probe.Node {
	tv := g.info.Types[e]
	switch {
	case e == nil, tv.IsNil():
		return blank()
	case tv.Value != nil:
		return constantNode(tv.Value, tv.Type)
	case g.variable(e) != nil:
		return g.variableNode(u, e)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return g.expr(u, e.X)
	case *ast.Ident:
		return g.functionValue(g.info.ObjectOf(e))
	case *ast.SelectorExpr:
		return g.selector(u, e)
	case *ast.StarExpr:
		return node(probe.OpDeref, g.expr(u, e.X))
	case *ast.IndexListExpr:
		return g.expr(u, e.X)
	case *ast.IndexExpr:
		if is[*types.Signature](g.info.TypeOf(e.X)) {
			return g.expr(u, e.X)
		}
		x := g.expr(u, e.X)
		if is[*types.Pointer](g.info.TypeOf(e.X)) {
			x = node(probe.OpDeref, x)
		}
		return &probe.Node{Op: probe.OpIndex, Kind: kindOf(pointee(g.info.TypeOf(e.X))), Args: []*probe.Node{x, g.expr(u, e.Index)}}
	case *ast.SliceExpr:
		x := g.expr(u, e.X)
		if is[*types.Array](g.info.TypeOf(e.X)) {
			x = node(probe.OpAddr, x)
		}
		return node(probe.OpSlice, x, g.expr(u, e.Low), g.expr(u, e.High), g.expr(u, e.Max))
	case *ast.TypeAssertExpr:
		return &probe.Node{Op: probe.OpAssert, Type: typeText(g.info.TypeOf(e.Type)), Args: []*probe.Node{g.expr(u, e.X)}}
	case *ast.UnaryExpr:
		switch e.Op {
		case token.ARROW:
			panic(unsupported("uses channels"))
		case token.AND:
			return node(probe.OpAddr, g.expr(u, e.X))
		}
		return g.operator(e.Op, tv.Type, g.expr(u, e.X))
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return g.logic(u, e)
		}
		return g.operator(e.Op, tv.Type, g.expr(u, e.X), g.expr(u, e.Y))
	case *ast.CompositeLit:
		return g.composite(u, e)
	case *ast.FuncLit:
		n := &probe.Node{Op: probe.OpFunc}
		n.Name, n.Args = g.shape(u, e.Pos(), e)
		g.glueLiterals(e)
		return n
	case *ast.CallExpr:
		return g.call(u, e)
	}
	panic(unsupported("has an expression that bddup cannot follow"))
}

func (g *gluer) operator(op token.Token, t types.Type, args ...*probe.Node) *probe.Node {
	return &probe.Node{Op: probe.OpOperator, Name: op.String(), Kind: kindOf(t), Type: typeText(t), Args: args}
}

func (g *gluer) variableNode(u *unit, e ast.Expr) *probe.Node {
	v := g.variable(e)
	if n := g.standIns[v]; n != nil {
		return n
	}
	n := &probe.Node{Op: probe.OpVar, Name: v.Name(), N: u.address(types.ExprString(ast.Unparen(e))), Place: g.variablePlace(v)}
	switch {
	case !isGlobal(v) && within(v.Pos(), g.function):
		n.Owner = probe.Local
	case !isGlobal(v):
		n.Owner, n.Name = probe.Glue, g.pkg.Path+"."+n.Place
	case g.tables[qualified(v)] && g.owners[qualified(v)] == probe.Glue && !g.written[n.Place]:
		n.Owner = probe.Local
	default:
		n.Owner, n.Name, n.Fixed = g.owners[qualified(v)], qualified(v), !g.written[n.Place] && !g.someLoose
		if n.Owner == "" {
			n.Owner = probe.Library
		}
	}
	return n
}

// along follows the fields of a selector from its operand, and returns the type reached.
func (g *gluer) along(u *unit, e *ast.SelectorExpr) (*probe.Node, types.Type) {
	n, t := g.expr(u, e.X), g.info.TypeOf(e.X)
	for _, h := range hops(g.info.Selections[e]) {
		if h.indirect {
			n = node(probe.OpDeref, n)
		}
		n = &probe.Node{Op: probe.OpField, Name: h.field.Name(), N: h.index, Args: []*probe.Node{n}, Fixed: g.isFixed(h)}
		t = h.field.Type()
	}
	return n, t
}

func (g *gluer) selector(u *unit, e *ast.SelectorExpr) *probe.Node {
	switch sel := g.info.Selections[e]; {
	case sel == nil:
		return g.functionValue(g.info.ObjectOf(e.Sel))
	case sel.Kind() == types.MethodExpr:
		return &probe.Node{Op: probe.OpFunc, Name: qualified(sel.Obj())}
	case sel.Kind() == types.MethodVal:
		n := g.functionValue(sel.Obj())
		n.Callee = g.receiver(u, e)
		return n
	}
	n, _ := g.along(u, e)
	return n
}

// functionValue describes a named function that is used as a value. Its target
// lets the probe take a call of the value for a call of the function.
func (g *gluer) functionValue(obj types.Object) *probe.Node {
	n := &probe.Node{Op: probe.OpFunc, Name: qualified(obj)}
	if fn, ok := obj.(*types.Func); ok {
		if c := g.calleeOf(fn); c.owner == probe.Library || c.owner == probe.Production {
			n.Targets = []*probe.Node{{Op: probe.OpCall, Owner: c.owner, Pkg: packagePath(fn), Type: receiverName(c.fn), Name: fn.Name()}}
		}
	}
	return n
}

// isFixed reports whether a field keeps the value that it was made with. Only
// the module's own code shows that; the standard library's replies are known to.
func (g *gluer) isFixed(h hop) bool {
	pkg := packagePath(h.field)
	return !g.someLoose && !g.written[fieldPlace(h.owner, h.field)] && (g.packages[pkg] || pkg == "net/http" || pkg == "net/url")
}

// receiver describes the operand of a method as the method gets it.
func (g *gluer) receiver(u *unit, e *ast.SelectorExpr) *probe.Node {
	n, t := g.along(u, e)
	wantsPointer := is[*types.Pointer](g.info.Selections[e].Obj().(*types.Func).Signature().Recv().Type())
	switch isPointer := is[*types.Pointer](t); {
	case wantsPointer && !isPointer:
		return node(probe.OpAddr, n)
	case isPointer && !wantsPointer:
		return node(probe.OpDeref, n)
	}
	return n
}

func (g *gluer) logic(parent *unit, e *ast.BinaryExpr) *probe.Node {
	u := g.unit(probe.OpLogic, e.OpPos, 0)
	u.node.Name = e.Op.String()
	g.boolean(u, e, func() {
		for i, operand := range []ast.Expr{e.X, e.Y} {
			v := g.unit(probe.OpValue, e.OpPos, 2+i)
			g.boolean(v, operand, func() { v.node.Args = []*probe.Node{g.expr(v, operand)} })
			u.node.Args = append(u.node.Args, &probe.Node{Op: probe.OpResult, ID: v.node.ID})
		}
	})
	u.node.Region = &probe.Region{}
	u.node.Region.Shape, u.node.Region.Inputs = g.shape(u, e.Pos(), e.Y)
	parent.adopt(u)
	return &probe.Node{Op: probe.OpResult, ID: u.node.ID}
}

func (g *gluer) composite(u *unit, e *ast.CompositeLit) *probe.Node {
	t := pointee(g.info.TypeOf(e))
	n := &probe.Node{Op: probe.OpLiteral, Kind: kindOf(t), Type: typeText(t)}
	if obj := named(t); obj != nil && n.Kind == reflect.Struct && !g.packages[packagePath(obj)] && !strings.Contains(packagePath(obj), ".") {
		n.Owner = probe.Library
	}
	next := int64(0)
	for _, element := range e.Elts {
		key := constantNode(constant.MakeInt64(next), types.Typ[types.Int])
		s, isStruct := t.Underlying().(*types.Struct)
		switch pair, keyed := element.(*ast.KeyValueExpr); {
		case keyed && isStruct:
			key, element = fieldKey(g.info.ObjectOf(pair.Key.(*ast.Ident))), pair.Value
		case isStruct:
			key = fieldKey(s.Field(int(next)))
		case keyed:
			key, element = g.expr(u, pair.Key), pair.Value
			if v := g.info.Types[pair.Key].Value; v != nil && n.Kind != reflect.Map {
				next, _ = constant.Int64Val(constant.ToInt(v))
			}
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

func (g *gluer) call(parent *unit, e *ast.CallExpr) *probe.Node {
	switch c := g.callee(e); {
	case c.conversion:
		return g.conversion(parent, e)
	case c.builtin != "":
		return g.builtin(parent, c.builtin, e)
	}
	u := g.unit(probe.OpCall, e.Lparen, 0)
	g.insertLater(e.Pos(), func() string { return probeName + ".R1(" + u.open() + ", " })
	g.describeCall(u, u.node, e)
	g.insert(e.End(), ")")
	parent.adopt(u)
	return &probe.Node{Op: probe.OpResult, ID: u.node.ID}
}

// describeCall fills in n, whose operands belong to u.
func (g *gluer) describeCall(u *unit, n *probe.Node, e *ast.CallExpr) {
	c := g.callee(e)
	n.Owner, n.Spread = c.owner, e.Ellipsis.IsValid()
	method, _ := ast.Unparen(e.Fun).(*ast.SelectorExpr)
	switch sel := g.info.Selections[method]; {
	case c.fn == nil:
		n.Callee, n.Type = g.expr(u, e.Fun), baseName(g.info.TypeOf(e.Fun))
	case sel != nil && sel.Kind() == types.MethodExpr:
		panic(unsupported("calls a method expression"))
	default:
		n.Pkg, n.Type, n.Name = packagePath(c.fn), receiverName(c.fn), c.fn.Name()
		if sel != nil {
			n.Callee = g.receiver(u, method)
		}
	}
	n.Args = g.values(u, e.Args, 0)
}

func (g *gluer) builtin(u *unit, name string, e *ast.CallExpr) *probe.Node {
	n := &probe.Node{Op: probe.OpBuiltin, Name: name, Spread: e.Ellipsis.IsValid()}
	args := e.Args
	switch name {
	case "close":
		panic(unsupported("uses channels"))
	case "make", "append":
		if n.Type = typeText(g.info.TypeOf(e)); is[*types.Map](g.info.TypeOf(e)) {
			n.Kind = reflect.Map
		}
	case "new":
		n.Type = typeText(pointee(g.info.TypeOf(e)))
	}
	if len(args) > 0 && g.info.Types[args[0]].IsType() {
		n.Args, args = []*probe.Node{{Op: probe.OpLiteral, Kind: reflect.Struct, Type: n.Type}}, args[1:]
	}
	n.Args = append(n.Args, g.values(u, args, 0)...)
	return n
}

var sizes = types.SizesFor("gc", "amd64")

func (g *gluer) conversion(u *unit, e *ast.CallExpr) *probe.Node {
	from, to := g.info.TypeOf(e.Args[0]), g.info.TypeOf(e)
	n := &probe.Node{Op: probe.OpConvert, Kind: kindOf(to), Type: typeText(to), Args: []*probe.Node{g.expr(u, e.Args[0])}}
	if obj := named(to); obj != nil && !types.Identical(from, to) {
		n.Pkg = packagePath(obj)
	}
	isText := func(t types.Type) bool {
		return basicInfo(t)&types.IsString != 0 || typeText(t.Underlying()) == "[]uint8"
	}
	a, b := basicInfo(from), basicInfo(to)
	switch {
	case g.info.Types[e.Args[0]].IsNil() && is[*types.Pointer](to):
		n.Name = "lossy" // such a value is there for its type
	case isText(from) && isText(to), a == 0 && b == 0, types.Identical(from.Underlying(), to.Underlying()), g.info.Types[e.Args[0]].IsNil():
	case types.IsInterface(to) && n.Kind == reflect.Interface:
	case a&types.IsUntyped == 0 && a&types.IsInteger != 0 && b&types.IsNumeric != 0 && sizes.Sizeof(to) >= sizes.Sizeof(from):
	default:
		n.Name = "lossy"
	}
	return n
}
