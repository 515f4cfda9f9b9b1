package probe

import (
	"strings"
	"testing"
)

func TestTidyJSON(t *testing.T) {
	deep := strings.Repeat("[", 40) + `{"b":1,"a":2}` + strings.Repeat("]", 40)
	for name, c := range map[string]struct{ text, want string }{
		"keys are sorted at each level": {`{"b": [2, {"y": 1, "x": null}], "a": {}}` + "\n", `{"a":{},"b":[2,{"x":null,"y":1}]}`},
		"lists keep their order":        {`[2, 1]`, `[2,1]`},
		"scalars keep their text":       {`[1.0, 1e0, "\u0061 b"]`, `[1.0,1e0,"\u0061 b"]`},
		"rival keys keep their order":   {`{"a":1,"A":2,"a":3}`, `{"a":1,"A":2,"a":3}`},
		"a layout stays":                {"{\n\"b\": 1, \"a\": 2}", "{\n\"b\": 1, \"a\": 2}"},
		"padding stays":                 {` {"b":1,  "a":2}`, ` {"b":1,  "a":2}`},
		"a malformed document stays":    {`{"b": 1,}`, `{"b": 1,}`},
		"no document":                   {"", ""},
		"deep levels stay":              {deep, deep},
	} {
		if got := tidyJSON(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
