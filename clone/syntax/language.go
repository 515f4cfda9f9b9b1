package syntax

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Language is a programming language, by the name that users type.
type Language string

// The languages that Parse reads.
const (
	C      Language = "c"
	CSharp Language = "csharp"
	Go     Language = "go"
	Java   Language = "java"
)

// Languages lists them all.
func Languages() []Language { return []Language{C, CSharp, Go, Java} }

// Named finds a language by its name, in any case.
func Named(name string) (Language, error) {
	switch strings.ToLower(name) {
	case "c":
		return C, nil
	case "csharp", "c#", "cs":
		return CSharp, nil
	case "go", "golang":
		return Go, nil
	case "java":
		return Java, nil
	}
	return "", fmt.Errorf("unknown language %q; use c, csharp, go or java", name)
}

// OfFile finds a file's language by its extension.
func OfFile(path string) (Language, bool) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".c", ".h":
		return C, true
	case ".cs":
		return CSharp, true
	case ".go":
		return Go, true
	case ".java":
		return Java, true
	}
	return "", false
}
