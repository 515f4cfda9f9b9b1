package mutate

import "slices"

// Operator is one kind of edit that a programmer makes to a copy.
type Operator struct {
	Name string
	// Type is the type of clone that the edit makes, 1 to 4.
	Type int
	// Family is the operator's name in the 2009 paper, which the 2013 paper splits further.
	Family      string
	Description string
}

var operators = []Operator{
	{"mCW_A", 1, "mCW", "add white space within a line"},
	{"mCW_R", 1, "mCW", "remove white space within a line"},
	{"mCC_BT", 1, "mCC", "add, reword or remove a /* */ comment between tokens"},
	{"mCC_EOL", 1, "mCC", "add, reword or remove a // comment at the end of a line"},
	{"mCF_A", 1, "mCF", "add a line break"},
	{"mCF_R", 1, "mCF", "remove a line break"},
	{"mSRI", 2, "mSRI", "rename an identifier everywhere"},
	{"mARI", 2, "mARI", "rename one occurrence of an identifier"},
	{"mRL_N", 2, "mARI", "change a numeric literal"},
	{"mRL_S", 2, "mARI", "change a string literal"},
	{"mRPE", 2, "mRPE", "replace a variable with an expression, once or wherever it is read"},
	{"mSIL", 3, "mSIL", "insert an argument, a parameter or an operand within a line"},
	{"mSDL", 3, "mSDL", "delete an argument, a parameter or an operand within a line"},
	{"mILs", 3, "mILs", "insert a statement"},
	{"mDLs", 3, "mDLs", "delete a statement"},
	{"mMLs", 3, "mMLs", "replace a statement with another, or put it under a condition"},
	{"mRDS", 4, "mRDS", "swap two declarations"},
	{"mROS", 4, "mROS", "swap two other statements"},
	{"mCR", 4, "mCR", "replace a loop with an equivalent loop of another kind"},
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
