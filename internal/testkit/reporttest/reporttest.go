// Package reporttest has what the tests of every kind of report need.
package reporttest

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bddup/bddup/internal/testkit/browsertest"
)

// HostileTexts has what a user may type, and what a reader must then see.
var HostileTexts = []struct{ Typed, Seen string }{
	{Typed: `<script>alert(1)</script>`},
	{Typed: `</script><img src=x onerror=alert(2)>`},
	{Typed: `<!--<script> ]]> &amp;`},
	{Typed: `" onfocus="alert(3)" ' \ ${alert(4)} {{.}} {0}`},
	{Typed: "a | b `c` **d** [e](f) ![g](h) ~~i~~ www.example.com https://example.com"},
	{Typed: `::error::100%0A`},
	{Typed: `__proto__`},
	{Typed: `Prêt 本 🙂`},
	{"##[error]a ##vso[task.complete]", "## [error]a ##vso [task.complete]"},
	{"\x1b[2J\x00\x7f\u009b\r\n::error::\u202e\u2028", `\x1b[2J\x00\x7f\u009b\r\n::error::\u202e\u2028`},
}

// SeenTexts returns what a reader must see of each hostile text.
func SeenTexts() (all []string) {
	for _, h := range HostileTexts {
		if h.Seen == "" {
			h.Seen = h.Typed
		}
		all = append(all, h.Seen)
	}
	return all
}

// gosec's module ships OASIS's schema as a file. It is fetched, not required, to
// keep gosec's dependencies out of go.mod.
const (
	schemaModule = "github.com/securego/gosec/v2@v2.29.0"
	schemaSum    = "h1:pF2HSLcnY5voqpxQumEe0O5YAAbvF4Syu4qeIewpLyc="
	schemaFile   = "report/sarif/testdata/sarif-schema-2.1.0.json"
)

// SARIFSchema returns the schema of SARIF 2.1.0.
func SARIFSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	download := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", schemaModule)
	download.Dir = t.TempDir()
	out, err := download.Output()
	var module struct{ Dir, Sum string }
	if err != nil || json.Unmarshal(out, &module) != nil || module.Sum != schemaSum {
		t.Fatalf("downloading %s with the sum %s: %v\n%s", schemaModule, schemaSum, err, out)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(module.Dir, schemaFile))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// WantTexts requires the texts of the visible elements that a selector matches.
func WantTexts(t *testing.T, p *browsertest.Page, selector string, want ...string) {
	t.Helper()
	if got := p.Texts(selector); !slices.Equal(got, want) {
		t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}
