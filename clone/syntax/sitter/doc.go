// Package sitter parses with tree-sitter and hands over the whole tree at
// once, since a cgo call for each node would cost more than the parse.
// Without cgo it is empty.
package sitter
