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

var languageNames = map[string]Language{
	"c": C, "csharp": CSharp, "c#": CSharp, "cs": CSharp, "go": Go, "golang": Go, "java": Java,
}

// Named finds a language by its name, in any case.
func Named(name string) (Language, error) {
	if language, ok := languageNames[strings.ToLower(name)]; ok {
		return language, nil
	}
	return "", fmt.Errorf("unknown language %q; use c, csharp, go or java", name)
}

var extensions = map[string]Language{".c": C, ".h": C, ".cs": CSharp, ".go": Go, ".java": Java}

// OfFile finds a file's language by its extension.
func OfFile(path string) (Language, bool) {
	language, ok := extensions[strings.ToLower(filepath.Ext(path))]
	return language, ok
}
