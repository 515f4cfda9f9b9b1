package probe

import (
	"reflect"
	"slices"
	"strings"
)

// These are filled while packages initialise.
var (
	ownPackages = map[string]bool{"main": true}
	// glueNames has glue's types and methods by their packages' paths, and glueTypeNames
	// its types as reflect spells them.
	glueNames, glueTypeNames = map[string]bool{}, map[string]bool{}
	spied, heard             = map[string]bool{}, map[string]bool{}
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
		glueNames[path+"."+name], glueTypeNames[pkg+"."+name] = true, true
		if pkg == "main" {
			glueNames["main."+name] = true
		}
	}
}

// Spied declares places that production can change, by calling back into glue or by an address that glue takes.
func Spied(places ...string) {
	for _, p := range places {
		spied[p] = true
	}
}

// Heard declares places that production can learn of by calling back into glue.
func Heard(places ...string) {
	for _, p := range places {
		heard[p] = true
	}
}

// ContextValues is the place of the values that glue puts into contexts. ValuesOf and the
// name of a type of glue's is heard if such a value is used as anything but a context's key.
const (
	ContextValues = "context values"
	ValuesOf      = "values of "
)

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

// Registries are the types of godog's that do nothing but take steps and hooks. Their
// methods' signatures differ between its versions.
var Registries = []string{"ScenarioContext", "StepContext", "TestSuiteContext", "Suite"}

// GodogPath is the path of godog's package.
const GodogPath = "github.com/cucumber/godog"

func isRegistry(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer && v.Type().Elem().PkgPath() == GodogPath &&
		slices.Contains(Registries, v.Type().Elem().Name())
}

func pointsTo(v reflect.Value, pkg, name string) bool {
	return v.Kind() == reflect.Pointer && !v.IsNil() && isType(v.Type().Elem(), pkg, name)
}
