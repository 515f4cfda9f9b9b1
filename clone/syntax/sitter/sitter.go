//go:build cgo

package sitter

// #include "walk.h"
import "C"

import (
	"time"
	"unsafe"

	// These link in the library and the grammars that walk.c calls.
	_ "github.com/smacker/go-tree-sitter/c"
	_ "github.com/smacker/go-tree-sitter/csharp"
	_ "github.com/smacker/go-tree-sitter/java"
)

// TimeLimit bounds one parse, since recovery from errors can take quadratic time.
const TimeLimit = time.Minute

// Node has the layout of bddup_node. A Symbol past the grammar's is an error.
type Node struct {
	Start, End, Depth uint32
	Symbol, Field     uint16
	Missing           bool
}

// Symbol is a type of node.
type Symbol struct {
	Name  string
	Named bool
}

// Grammar is a language that tree-sitter reads.
type Grammar struct {
	Symbols  []Symbol
	Fields   []string
	language *C.TSLanguage
}

// CGrammar loads the grammar of C.
func CGrammar() *Grammar { return load(C.tree_sitter_c()) }

// CSharpGrammar loads the grammar of C#.
func CSharpGrammar() *Grammar { return load(C.tree_sitter_c_sharp()) }

// JavaGrammar loads the grammar of Java.
func JavaGrammar() *Grammar { return load(C.tree_sitter_java()) }

func load(language *C.TSLanguage) *Grammar {
	g := &Grammar{language: language}
	for i := range C.uint16_t(C.ts_language_symbol_count(language)) {
		name := C.GoString(C.ts_language_symbol_name(language, i))
		g.Symbols = append(g.Symbols, Symbol{name, C.ts_language_symbol_type(language, i) == 0})
	}
	for i := range C.uint16_t(C.ts_language_field_count(language) + 1) {
		g.Fields = append(g.Fields, C.GoString(C.ts_language_field_name_for_id(language, i)))
	}
	return g
}

// Parse passes the nodes of source, in pre-order, to use, which must not keep them.
// It reports false if the parser gave up.
func (g *Grammar) Parse(source string, use func([]Node)) bool {
	var count C.uint32_t
	text := (*C.char)(unsafe.Pointer(unsafe.StringData(source)))
	nodes := C.bddup_parse(g.language, text, C.uint32_t(len(source)), C.uint64_t(TimeLimit.Microseconds()), &count)
	if nodes == nil {
		return false
	}
	defer C.free(unsafe.Pointer(nodes))
	use(unsafe.Slice((*Node)(unsafe.Pointer(nodes)), count))
	return true
}
