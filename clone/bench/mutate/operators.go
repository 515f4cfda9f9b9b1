package mutate

import "slices"

// Operator is one kind of edit that a programmer makes to a copy.
type Operator struct {
	Name string
	// Type is the type of clone that the edit makes, 1 to 4.
	Type        int
	Description string
	// propose lists the possible edits in the order in which to try them. They need not be exact: step checks each.
	propose func(*editor) []edit
}

var operators = []Operator{
	{"mCW_A", 1, "add white space within a line", (*editor).addSpace},
	{"mCW_R", 1, "remove white space within a line", (*editor).removeSpace},
	{"mCC_BT", 1, "add, reword or remove a /* */ comment between tokens", (*editor).blockComment},
	{"mCC_EOL", 1, "add, reword or remove a // comment at the end of a line", (*editor).lineComment},
	{"mCF_A", 1, "add a line break", (*editor).addBreak},
	{"mCF_R", 1, "remove a line break", (*editor).removeBreak},
	{"mSRI", 2, "rename an identifier everywhere", (*editor).renameAll},
	{"mARI", 2, "rename one occurrence of an identifier", (*editor).renameOne},
	{"mRL_N", 2, "change a numeric literal", (*editor).changeNumber},
	{"mRL_S", 2, "change a string literal", (*editor).changeString},
	{"mRPE", 2, "replace a variable with an expression, once or wherever it is read", (*editor).nameToExpression},
	{"mSIL", 3, "insert an argument, a parameter or an operand within a line", (*editor).insertWithinLine},
	{"mSDL", 3, "delete an argument, a parameter or an operand within a line", (*editor).deleteWithinLine},
	{"mILs", 3, "insert a statement", (*editor).insertLine},
	{"mDLs", 3, "delete a statement", (*editor).deleteLine},
	{"mMLs", 3, "replace a statement with another, or put it under a condition", (*editor).modifyLine},
	{"mRDS", 4, "swap two declarations", (*editor).swapDeclarations},
	{"mROS", 4, "swap two other statements", (*editor).swapStatements},
	{"mCR", 4, "replace a loop with an equivalent loop of another kind", (*editor).replaceLoop},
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
