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
	OpLogic   Op = "logic"   // && or ||, outside a condition
	OpValue   Op = "value"   // what a switch is over
	OpAssign  Op = "assign"  // Targets = Args
	OpReturn  Op = "return"  // return Args
	OpLater   Op = "later"   // go or defer
	OpIf      Op = "if"      // a condition, or an operand of && or ||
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
	// Pkg and Type qualify a callee. Type is also the type of a value, and Pkg
	// reflect's name for that of a cast, or why a function is not followed.
	Pkg   string       `json:"p,omitempty"`
	Type  string       `json:"t,omitempty"`
	Kind  reflect.Kind `json:"k,omitempty"`
	Owner Owner        `json:"w,omitempty"`
	// Rule is the identity that the table has for a callee, and Instance its type arguments.
	Rule     Rule   `json:"u,omitempty"`
	Instance string `json:"j,omitempty"`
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
	// Place names a variable, in Region.Writes and for WrittenOutside and ReadOutside.
	Place string `json:"v,omitempty"`
	// Callback marks a function whose reads and writes ReadOutside and WrittenOutside declare.
	Callback bool `json:"z,omitempty"`
	// Contained is the full name of a helper whose results depend on its operands alone, and that has no effect.
	Contained string `json:"cn,omitempty"`
	// Counter marks a variable that a for statement counts up or down.
	Counter bool `json:"f,omitempty"`
	// Steady marks the condition or the body of a loop that can end early only by failing. The
	// condition is then counter < bound.
	Steady bool `json:"st,omitempty"`
	// Many marks a captured variable of which each of several closures may have its own.
	Many bool `json:"m,omitempty"`
	// Spread marks a call with "...", and Fallible a function whose last result is an error.
	Spread   bool `json:"s,omitempty"`
	Variadic bool `json:"d,omitempty"`
	Fallible bool `json:"e,omitempty"`
	// Boxed marks an interface type: of a field, of the keys of a map, or of what is compared.
	Boxed bool `json:"b,omitempty"`
	// Then and Else say how the sides of a condition end. If one is sure to fail, it needs no Region.
	Then   Failure `json:"h,omitempty"`
	Else   Failure `json:"q,omitempty"`
	Region *Region `json:"g,omitempty"`

	// value is the term of a constant, once it has been evaluated.
	value *term
}

// Failure is how a stretch of code is sure to end.
type Failure uint8

// The failures. The zero Failure is none.
const (
	Fails  Failure = 1 + iota // it returns an error
	Aborts                    // it fails the test on the spot
)

// Region is the code that a decision is about.
type Region struct {
	// Shape is a digest of the code, without the names of its variables.
	Shape string `json:"h"`
	// Inputs are the variables and fields that it uses, and Writes the places that it may assign.
	Inputs []*Node  `json:"a,omitempty"`
	Writes []string `json:"w,omitempty"`
	From   int      `json:"f,omitempty"`
	To     int      `json:"t,omitempty"`
	// Returns means that it reaches to the end of the function. Otherwise MayFail
	// means that it may return an error.
	Returns bool `json:"r,omitempty"`
	MayFail bool `json:"e,omitempty"`
	// Mutates means that it may change what its inputs refer to, or hand such a reference on.
	Mutates bool `json:"m,omitempty"`
	// Copies means that it does nothing but assign variables and fields to each other.
	Copies bool `json:"c,omitempty"`
	// CleansUp means that it does nothing but call what is listed as a clean-up.
	CleansUp bool `json:"u,omitempty"`
	// Skips means that it may skip the scenario.
	Skips bool `json:"s,omitempty"`
	// Open means that it may read more of glue's state than its inputs.
	Open bool `json:"o,omitempty"`
	// Abridged means that Shape leaves out what its errors say.
	Abridged bool `json:"b,omitempty"`
	// Exit is set if it only keeps a command's exit code there, or returns Error.
	Exit  *Node `json:"x,omitempty"`
	Error *Node `json:"y,omitempty"`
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
