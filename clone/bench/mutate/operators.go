package mutate

import "slices"

// Operator is one kind of edit that a programmer makes to a copy.
type Operator struct {
	Name string
	// Type is the type of clone that the edit makes, 1 to 4.
	Type        int
	Description string
}

var operators = []Operator{
	{"mCW_A", 1, "add white space within a line"},
	{"mCW_R", 1, "remove white space within a line"},
	{"mCC_BT", 1, "add, reword or remove a /* */ comment between tokens"},
	{"mCC_EOL", 1, "add, reword or remove a // comment at the end of a line"},
	{"mCF_A", 1, "add a line break"},
	{"mCF_R", 1, "remove a line break"},
	{"mSRI", 2, "rename an identifier everywhere"},
	{"mARI", 2, "rename one occurrence of an identifier"},
	{"mRL_N", 2, "change a numeric literal"},
	{"mRL_S", 2, "change a string literal"},
	{"mRPE", 2, "replace a variable with an expression, once or wherever it is read"},
	{"mSIL", 3, "insert an argument, a parameter or an operand within a line"},
	{"mSDL", 3, "delete an argument, a parameter or an operand within a line"},
	{"mILs", 3, "insert a statement"},
	{"mDLs", 3, "delete a statement"},
	{"mMLs", 3, "replace a statement with another, or put it under a condition"},
	{"mRDS", 4, "swap two declarations"},
	{"mROS", 4, "swap two other statements"},
	{"mCR", 4, "replace a loop with an equivalent loop of another kind"},
}

// Operators lists the operators in the order of the papers' tables.
func Operators() []Operator { return slices.Clone(operators) }

// Lookup finds an operator by name.
func Lookup(name string) (Operator, bool) {
	i := slices.IndexFunc(operators, func(o Operator) bool { return o.Name == name })
	if i < 0 {
		return Operator{}, false
	}
	return operators[i], true
}
