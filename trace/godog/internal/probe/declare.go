package probe

import (
	"reflect"
	"slices"
	"strings"
)

// These are filled while packages initialise.
var (
	ownPackages = map[string]bool{"main": true}
	// glueNames has glue's types and methods by their packages' paths.
	glueNames = map[string]bool{}
	// These have the places of glue's that other code may write, and read.
	writtenOutside, readOutside = map[string]bool{}, map[string]bool{}
	// redeclared marks the names that several functions give to a type of their own.
	redeclared = map[string]bool{}
	// collectors gives, for a type's name, the field in which it keeps a failed assertion.
	collectors                      = map[string]string{}
	blindFiles                      []string
	defaultClient, defaultTransport reflect.Value
)

// Own declares a package of the traced module by its path and name, and the types
// and methods that glue declares in it.
func Own(path, pkg string, glue ...string) {
	ownPackages[path] = true
	for _, name := range glue {
		redeclared[path+"."+name] = glueNames[path+"."+name]
		glueNames[path+"."+name] = true
		if pkg == "main" {
			glueNames["main."+name] = true
		}
	}
}

// WrittenOutside declares places that other code can change: by a callback, an address or reflection.
func WrittenOutside(places ...string) {
	for _, p := range places {
		writtenOutside[p] = true
	}
}

// ReadOutside declares places that other code can read by calling back into glue.
func ReadOutside(places ...string) {
	for _, p := range places {
		readOutside[p] = true
	}
}

// Collector declares a type whose only method, Errorf, only sets an error field.
func Collector(qualifiedType, field string) { collectors[qualifiedType] = field }

// DefaultClient declares the addresses of net/http's variables, since the probe does not import it.
func DefaultClient(client, transport any) {
	defaultClient, defaultTransport = reflect.ValueOf(client), reflect.ValueOf(transport)
}

// Blind declares a file that was compiled without probes.
func Blind(file string) { blindFiles = append(blindFiles, file) }

func baseName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return name
}

func qualified(t reflect.Type) string { return t.PkgPath() + "." + baseName(t) }

func isGlue(t reflect.Type) bool { return t.Name() == "" || glueNames[qualified(t)] }

func isStandard(pkg string) bool {
	first, _, _ := strings.Cut(pkg, "/")
	return pkg != "" && !strings.Contains(first, ".") && !ownPackages[pkg]
}

func isType(t reflect.Type, pkg, name string) bool { return t.Name() == name && t.PkgPath() == pkg }

// GodogPath is the path of godog's package.
const GodogPath = "github.com/cucumber/godog"

// IsRegistry reports whether a type is one of godog's that do nothing but take steps and hooks.
// Their methods' signatures differ between its versions.
func IsRegistry(pkg, name string) bool {
	registries := []string{"ScenarioContext", "StepContext", "TestSuiteContext", "Suite"}
	return pkg == GodogPath && slices.Contains(registries, name)
}

func pointsTo(v reflect.Value, pkg, name string) bool {
	return v.Kind() == reflect.Pointer && !v.IsNil() && isType(v.Type().Elem(), pkg, name)
}
