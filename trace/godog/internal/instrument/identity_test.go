package instrument

import (
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

var fullName = regexp.MustCompile(`^(?:\((\*?)(.+)\.(\w+)\)|(.+))\.(\w+)$`)

// TestIdentities requires that each row names a real function with that signature, and has
// testdata/identities.txtar try what its rule says of it.
func TestIdentities(t *testing.T) {
	dir := t.TempDir()
	imports, entries := map[string]bool{}, ""
	for key, rule := range identities {
		m := fullName.FindStringSubmatch(key[0])
		if m == nil || !rule.Known() {
			t.Fatalf("%s %s is no rule and function", rule, key[0])
		}
		value := path.Base(m[4]) + "." + m[5]
		if m[3] != "" {
			value = fmt.Sprintf("(%s%s.%s).%s", m[1], path.Base(m[2]), strings.Replace(m[3], "common", "T", 1), m[5])
		}
		imports[m[2]+m[4]], entries = true, entries+fmt.Sprintf("{%q, %q, %s},\n", rule, key[0], value)
	}
	archive, err := txtar.ParseFile("testdata/identities.txtar")
	if err != nil {
		t.Fatal(err)
	}
	paths := `"` + strings.Join(sortedKeys(imports), `"; "`) + `"`
	source := "package check\nimport (" + paths + ")\nvar entries = []entry{\n" + entries + "}\n"
	for _, f := range append(archive.Files, txtar.File{Name: "entries_test.go", Data: []byte(source)}) {
		if err := os.WriteFile(filepath.Join(dir, f.Name), f.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, command := range [][]string{{"mod", "tidy"}, {"test", "-vet=off"}} {
		if out, err := exec.Command("go", append([]string{"-C", dir}, command...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	requireSignatures(t, dir, sortedKeys(imports))
}

func requireSignatures(t *testing.T, dir string, paths []string) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: dir}, paths...)
	if err != nil {
		t.Fatal(err)
	}
	scopes := map[string]*types.Scope{}
	for _, p := range loaded {
		scopes[p.PkgPath] = p.Types.Scope()
	}
	for key, rule := range identities {
		m := fullName.FindStringSubmatch(key[0])
		obj := scopes[m[2]+m[4]].Lookup(m[5])
		if m[3] != "" {
			obj, _, _ = types.LookupFieldOrMethod(scopes[m[2]].Lookup(m[3]).Type(), true, nil, m[5])
		}
		if fn := obj.(*types.Func); ruleOf(fn) != rule {
			t.Errorf("%s has the signature %s, not %s", key[0], signatureText(fn.Signature()), key[1])
		}
	}
}
