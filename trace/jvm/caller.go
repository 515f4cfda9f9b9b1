package jvm

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// caller is the build whose plugin has started bddup. The suite runs with the same program and options.
type caller struct {
	tool    tool
	program string
	options []string
}

// findCaller reads BDDUP_BUILD_TOOL, which has the program and then its options, one on each line.
func findCaller() caller {
	words := strings.Split(os.Getenv("BDDUP_BUILD_TOOL"), "\n")
	return caller{toolOf(words[0]), words[0], words[1:]}
}

// toolOf tells which build tool a program is, or is the wrapper of.
func toolOf(program string) tool {
	if m := buildTool.FindStringSubmatch(filepath.Base(program)); m != nil {
		return tool(m[1])
	}
	return noTool
}

// adopt gives the caller's options to a command of the same tool, and its program to one that would search PATH.
func (c caller) adopt(command []string) []string {
	program := command[0]
	if c.tool == noTool || toolOf(program) != c.tool {
		return command
	}
	if program == string(c.tool) {
		program = c.program
	}
	return slices.Concat([]string{program}, c.options, command[1:])
}
