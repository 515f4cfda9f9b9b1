package gherkin

import (
	"strings"
	"testing"
)

func TestTheValuesOfAStep(t *testing.T) {
	for text, want := range map[string]string{
		`Ann pays -3.50 for "a \"b\"" and 'c'`: `-3.50|"a \"b\""|'c'`,
		`the path "C:\" is`:                    `"C:\"`,
		`Ann's and Bob's 2 cats`:               `2`,
		`'tis Ann's, and '' is empty`:          `''`,
		`on 2024-01-31 at 10:30, (1, +2)`:      `2024-01-31|10:30|1|+2`,
		`p1 of v2.1 in utf-8 weighs 3kg.`:      `3`,
		"„a“ «b» 「c」 “d” `e` \"open":           "„a“|«b»|「c」|“d”|`e`",
		`我有3个苹果 - +`:                           `3`,
	} {
		var values []string
		for token := range Tokens(text) {
			if token.IsValue() {
				values = append(values, text[token.Start:][:len(token.Text)])
			}
		}
		if got := strings.Join(values, "|"); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
