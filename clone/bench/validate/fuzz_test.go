package validate

import (
	"slices"
	"testing"
)

// FuzzLex requires that cutting tokens into statements keeps them all, in order.
func FuzzLex(f *testing.F) {
	f.Add("of a comment */ for (i = 0; i < .5e+3; i++) { case 'a': x = @\"a\"\"b\"; }\n#if A\n`raw\n` /* open")
	f.Fuzz(func(t *testing.T, source string) {
		for language := range dialects {
			if tokens := lex(language, source); !slices.Equal(slices.Concat(statements(language, tokens)...), tokens) {
				t.Errorf("%s: the statements are not the tokens %+v", language, tokens)
			}
		}
	})
}
