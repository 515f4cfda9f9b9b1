package equiv

import (
	"github.com/bddup/bddup/clone/equiv/clang"
	"github.com/bddup/bddup/clone/equiv/java"
	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/clone/syntax"
)

// backEnd is a language, and how its paper compares functions.
type backEnd struct {
	language syntax.Language
	open     subject.Open
	// anyOrder lets parameters come in another order, and rated runs all tests of a
	// pair that is known to differ, for its match rate.
	anyOrder, rated bool
}

var backEnds = []backEnd{
	{syntax.C, clang.Open, true, true},
	{syntax.Java, java.Open, false, false},
}
