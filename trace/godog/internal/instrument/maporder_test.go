package instrument_test

import (
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

func TestBranchesThatMapOrderDecidesAreIncidental(t *testing.T) {
	const head = `package forms
import ("maps"; "slices"; "sort")
var _, _, _ = maps.Keys[map[int]int], slices.Sort[[]int], sort.Slice
func f(m map[int]int, list []int) (n int) {
`
	// The number is that of the incidental probes: sides of an if, boundaries, and what follows an if.
	for code, want := range map[string]int{
		`for k := range m { if k != 0 { n += k } }`:                                         0,
		`for k := range m { switch { case k != 0: break } }`:                                0,
		`for k := range m { if k != 0 { continue } }`:                                       0,
		`for k := range m { seen := k; if seen != 0 { seen = 1 } }`:                         0,
		`for k := range m { _ = func() int { if k != 0 { return 1 }; return 0 } }`:          0,
		`for _, k := range list { if k > n { n = k } }`:                                     0,
		`sort.Slice(list, func(i, j int) bool { return i == j || j == 0 })`:                 0,
		`for k := range m { if k > n { n = k } }`:                                           3,
		`for k := range maps.Keys(m) { if k > n { n = k } }`:                                3,
		`for k := range m { if _, ok := m[k+1]; !ok { m[k+1] = 0 } }`:                       2,
		`for k := range m { if k != 0 { return k } }`:                                       1, // not the side that finds
		`for k := range m { if k != 0 { n = k; break } }`:                                   1,
		`a: for range list { for k := range m { if k != 0 { continue a } } }`:               1,
		`for range m {}; sort.Slice(list, func(i, j int) bool { return i == j || j == 0 })`: 1,
	} {
		file, fset := filepath.Join(t.TempDir(), "forms.go"), token.NewFileSet()
		must(t, os.WriteFile(file, []byte(head+code+"\nreturn }\n"), 0o600))
		pkg := check(t, fset, "example.com/m/forms", "1.26", []string{file})
		pkg.Files[0].Glue = false
		out := instrument.Rewrite(fset, []*instrument.Package{pkg})
		if got := strings.Count(string(out[file]), "incidental"); got != want || pkg.Loose {
			t.Errorf("%s: %d probes are incidental, want %d", code, got, want)
		}
	}
}
