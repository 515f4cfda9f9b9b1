package java

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/bddup/bddup/clone/equiv/subject"
)

//go:embed pom.xml
var pom string

const testClass = `package group%d;

import static org.junit.jupiter.api.Assertions.assertEquals;

import bddup.Subject;
import org.junit.jupiter.api.Test;

class %sTest {
  private static final Subject METHOD = new Subject("/group%[1]d/%[2]s", %d);
%s}
`

const testCase = `
  @Test
  void input%d() {
    assertEquals(%s, METHOD.call(%s));
  }
`

func (p *prepared) Test(ctx context.Context, name string, inputs []subject.Input) (subject.Files, error) {
	const longest = 4000 // a class file limits its strings
	inputs = slices.DeleteFunc(slices.Clone(inputs), func(in subject.Input) bool { return len(in.String()) > longest })
	expected, _, err := ask[string](ctx, p.pool, request{Verb: "describe", Programs: []program{p.program}, Inputs: inputs})
	if _, dead := errors.AsType[*death](err); err != nil && !dead {
		return nil, err
	}
	var cases strings.Builder
	for i, outputs := range expected {
		in, _ := json.Marshal(inputs[i]) // it was read as JSON
		fmt.Fprintf(&cases, testCase, i+1, quote(outputs), quote(string(in)))
	}
	return func(group int) map[string]string {
		const code = "java/src/test/java/"
		files := map[string]string{"java/pom.xml": fmt.Sprintf(pom, html.EscapeString(p.classPath))}
		for file := range slices.Chunk(sources.Key(), 2) {
			files[code+"bddup/"+path.Base(file[0])] = file[1]
		}
		own := fmt.Sprintf("group%d/%s", group, name)
		files[code+own+"Test.java"] = fmt.Sprintf(testClass, group, name, len(p.method.Plain), &cases)
		files["java/src/test/resources/"+own+"/method.json"] = string(p.method.Unit)
		for i, text := range p.method.Plain {
			files[fmt.Sprintf("java/src/test/resources/%s/Source%d.java", own, i+1)] = text
		}
		return files
	}, nil
}

// quote writes a string literal of Java.
func quote(text string) string {
	var b strings.Builder
	for _, c := range utf16.Encode([]rune(text)) {
		switch {
		case c == '"' || c == '\\':
			b.WriteString(`\` + string(rune(c)))
		case c < ' ':
			fmt.Fprintf(&b, `\%03o`, c)
		case c > '~':
			fmt.Fprintf(&b, `\u%04x`, c)
		default:
			b.WriteByte(byte(c))
		}
	}
	return `"` + b.String() + `"`
}
