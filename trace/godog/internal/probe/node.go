package probe

import (
	"encoding/json"
	"reflect"
	"unsafe"
)

// Op is the kind of a Node.
type Op string

// Expressions.
const (
	OpConst    Op = "const"
	OpVar      Op = "var"
	OpField    Op = "field"
	OpIndex    Op = "index"
	OpSlice    Op = "slice"
	OpDeref    Op = "deref"
	OpAddr     Op = "addr"
	OpResult   Op = "result" // of a unit that has closed
	OpOperator Op = "operator"
	OpConvert  Op = "convert"
	OpAssert   Op = "assert"
	OpCommaOK  Op = "commaok"
	OpLiteral  Op = "literal"
	OpFunc     Op = "func"
	OpBuiltin  Op = "builtin"
)

// Units: the parts of a function that get hooks of their own.
const (
	OpCall    Op = "call"
	OpLogic   Op = "logic"   // && or ||
	OpValue   Op = "value"   // an operand of OpLogic, or what a switch or range is over
	OpAssign  Op = "assign"  // Targets = Args
	OpReturn  Op = "return"  // return Args
	OpLater   Op = "later"   // go or defer; Type digests a deferred function that recovers
	OpIf      Op = "if"      // a condition
	OpCase    Op = "case"    // the start of a clause
	OpRange   Op = "range"   // the start of a loop
	OpIterate Op = "iterate" // the start of a loop's body
	OpEnter   Op = "enter"   // the start of a function
)

// Owner says whose code declares a thing.
type Owner string

// The owners. Dynamic is that of a callee known only at run time.
const (
	Local      Owner = "local" // the function that is running, or a table that never changes
	Glue       Owner = "glue"
	Production Owner = "production"
	Library    Owner = "library"
	Dynamic    Owner = "dynamic"
)

// Node describes a piece of glue. The instrumenter writes it as JSON into the
// call of a hook, followed by the addresses of the variables that it uses.
type Node struct {
	Op   Op     `json:"o"`
	Name string `json:"n,omitempty"`
	// Pkg and Type qualify a callee. Type is also the type of a value.
	Pkg   string       `json:"p,omitempty"`
	Type  string       `json:"t,omitempty"`
	Kind  reflect.Kind `json:"k,omitempty"`
	Owner Owner        `json:"w,omitempty"`
	// ID is the offset of a unit in its file; OpResult and OpCase refer to one by it.
	ID int `json:"i,omitempty"`
	// N is the index of a variable's address, a field, a result or a clause.
	N int `json:"x,omitempty"`
	// Readies is the unit whose operands are complete when this one closes.
	// Waits marks such a unit.
	Readies int     `json:"r,omitempty"`
	Waits   bool    `json:"y,omitempty"`
	Args    []*Node `json:"a,omitempty"`
	Targets []*Node `json:"l,omitempty"`
	// Callee is the receiver of a method, or the function value that is called.
	Callee *Node `json:"c,omitempty"`
	// Place names a variable, in Region.Writes and for Spied and Heard.
	Place string `json:"v,omitempty"`
	// Fixed marks a field that no code assigns, Spread a call with "...",
	// Fallible a function whose last result is an error, and Async the body of
	// a go statement.
	Async    bool `json:"z,omitempty"`
	Fixed    bool `json:"f,omitempty"`
	Spread   bool `json:"s,omitempty"`
	Variadic bool `json:"d,omitempty"`
	Fallible bool `json:"e,omitempty"`
	// Boxed marks the key of a field of an interface type.
	Boxed  bool    `json:"b,omitempty"`
	Region *Region `json:"g,omitempty"`
	Search *Search `json:"q,omitempty"`
}

// Search describes a range loop that does nothing until an element matches.
type Search struct {
	// Test is the condition that has the outcome Match for that element. Unrun
	// describes it for a list that is empty.
	Test  int   `json:"t"`
	Match bool  `json:"m,omitempty"`
	Unrun *Node `json:"u,omitempty"`
	// Region has the sides for a match and for none.
	Region *Region `json:"g"`
	// Plain means that a match only hands on the element, and flags that tell of it.
	Plain bool `json:"p,omitempty"`
}

// Side sums up the code on one side of a branch.
type Side uint8

// What a side may do.
const (
	Fails   Side = 1 << iota // it ends by returning an error, whatever happens
	Aborts                   // it fails the test on the spot, whatever happens
	Returns                  // it may return from the function
	MayFail                  // it may return an error
	MayAct                   // it may fail the test, or act on the system
)

// Region is the code that a branch decides about.
type Region struct {
	// Shape is a digest of the code, without the names of its variables.
	Shape string `json:"h"`
	// Inputs are the variables and fields that it reads from outside.
	Inputs []*Node  `json:"a,omitempty"`
	Writes []string `json:"w,omitempty"`
	From   int      `json:"f,omitempty"`
	To     int      `json:"t,omitempty"`
	Then   Side     `json:"y,omitempty"`
	Else   Side     `json:"n,omitempty"`
	// OnError marks a branch that only compares an error with nil.
	OnError bool `json:"e,omitempty"`
}

// constantText identifies a string constant without reading it.
type constantText struct {
	data *byte
	size int
}

var parsed = map[constantText]*Node{}

func parse(text string) *Node {
	key := constantText{unsafe.StringData(text), len(text)}
	n := parsed[key]
	if n == nil {
		if err := json.Unmarshal([]byte(text), &n); err != nil {
			panic(err)
		}
		parsed[key] = n
	}
	return n
}

// spied and heard hold the places in glue that its callbacks write and read.
var spied, heard = map[string]bool{}, map[string]bool{}

// Spied declares places that production can change by calling back into glue.
func Spied(places ...string) {
	for _, p := range places {
		spied[p] = true
	}
}

// Heard declares places that production can learn of by calling back into glue.
func Heard(places ...string) {
	for _, p := range places {
		heard[p] = true
	}
}
