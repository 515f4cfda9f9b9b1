package alias_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/inject/internal/alias"
)

const kotlin = `import io.cucumber.java8.En
class Steps : En {
  init {
    // Given("in a comment") { }
    Given("a cart") { cart = Cart("}") }
    When("{string} costs") { name: String, prices: Map<String, Int> -> cart.add(name, prices) }
    Then("any {word}") { _: String -> }
    Then("it leaves") { return@Then }
  }
}
`

func TestKotlinLambdas(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "Steps.kt"), []byte(kotlin), 0o600); err != nil {
		t.Fatal(err)
	}
	index, err := glue.LoadKotlin(dir)
	if err != nil || len(index.Definitions) != 4 {
		t.Fatal(index, err)
	}
	call := func(text string) glue.Call {
		calls := index.Match(gherkin.Step{Text: text})
		if len(calls) != 1 {
			t.Fatal(text, calls)
		}
		return calls[0]
	}
	w, cart, costs := alias.Writer{Index: index, Serial: 1}, call("a cart"), call(`"fig" costs`)
	for want, edits := range map[string][]alias.Edit{
		`Given("^a \"\$\" cart\$") { cart = Cart("}") }`: w.Repeating(`^a "$" cart$`, cart.Definition),
		`fun part1OfStep1() { cart = Cart("}") } fun part2OfStep1(name: String, prices: Map<String, Int>) { cart.add(name, prices) } ` +
			`When("both") { nameArg1: String, pricesArg2: Map<String, Int> -> part1OfStep1() part2OfStep1(nameArg1, pricesArg2) }`: w.Calling("both", cart, costs),
		`var noted1: String? = null When("one") { nameArg1: String -> noted1 = nameArg1 } ` +
			`fun part1OfStep1(name: String, prices: Map<String, Int>) { cart.add(name, prices) } ` +
			`When("two") { pricesArg2: Map<String, Int> -> part1OfStep1(noted1!!, pricesArg2) }`: w.Noting("one", "two", costs, 0),
		`fun part1OfStep1(unused1: String) { } Then("some") { Arg1: String -> part1OfStep1(Arg1) }`: w.Calling("some", call("any thing")),
		"": w.Calling("it would not compile", call("it leaves")),
	} {
		var got []string
		for _, e := range edits {
			got = append(got, strings.Fields(e.Text)...)
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
