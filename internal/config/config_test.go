package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/config"
)

func TestVersion1Loads(t *testing.T) {
	settings, err := config.Read("testdata/v1")
	var got string
	for _, s := range settings {
		got += fmt.Sprintf("%s%q ", s.Key, s.Values)
	}
	const want = `version["1"] mode["semantic"] command["go" "test" "-tags" "bdd slow" "./tests/bdd"] api["./shop/..."] ` +
		`glue["./internal/testkit/..." "steps/*.go"] fail-on["identical" "reordered"] baseline["ci/baseline.json"] ` +
		`since["origin/main"] timeout["10m"] isolate["true"] strict["false"] `
	if err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAliasesAndNestingAreRefusedUnexpanded(t *testing.T) {
	bomb := "glue:\n  - &a0 [x, x]\n"
	for i := range 200 {
		bomb += fmt.Sprintf("  - &a%d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for content, want := range map[string]string{
		bomb:                                    `:1: "glue" needs a plain value`,
		"glue: &a [*a]":                         `:1: "glue" needs a plain value`,
		"api: &a x\nglue: *a":                   `:2: "glue" needs a plain value`,
		"glue: " + strings.Repeat("[", 500_000): "exceeded max depth",
	} {
		if _, err := read(t, t.TempDir(), content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", content, err, want)
		}
	}
}
