package config_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/bddup/bddup/internal/config"
)

func read(t testing.TB, dir, content string) (map[string][]string, error) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, config.Name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	settings, err := config.Read(dir)
	values := map[string][]string{}
	for _, s := range settings {
		values[s.Key] = s.Values
	}
	return values, err
}

// FuzzRead requires a refusal that names the file, or settings that are the same once written again.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"version: 1\nmode: static\ncommand: go test -tags 'a b'\napi:\n  - ./x\nfail-on: []\n", "", "---\n...\n---\n",
		"glue: &a [x]\napi: *a\n", "? [a]\n: b\n", "mode: !!null a\n<<: {}", "!!null [a]", "\xff\xfem\x00",
	} {
		f.Add(seed)
	}
	dir, named := f.TempDir(), regexp.MustCompile(`\.bddup\.yaml:`)
	f.Fuzz(func(t *testing.T, content string) {
		got, err := read(t, dir, content)
		if err != nil {
			if !named.MatchString(err.Error()) {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		document := &yaml.Node{Kind: yaml.MappingNode}
		scalar := func(text string) *yaml.Node {
			return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text}
		}
		for key, values := range got {
			value := &yaml.Node{Kind: yaml.SequenceNode}
			for _, v := range values {
				value.Content = append(value.Content, scalar(v))
			}
			if len(values) == 1 && key != "command" {
				value = value.Content[0]
			}
			document.Content = append(document.Content, scalar(key), value)
		}
		written, err := yaml.Marshal(document)
		if again, refused := read(t, dir, string(written)); err != nil || refused != nil || !reflect.DeepEqual(again, got) {
			t.Errorf("got %q, %v, %v; want %q", again, err, refused, got)
		}
	})
}

// FuzzSplit requires that the words of a command are the same once each is quoted.
func FuzzSplit(f *testing.F) {
	f.Add(`go test -run "A b"'c"' '' ./...`)
	f.Add("make a && b")
	f.Fuzz(func(t *testing.T, command string) {
		words, err := config.Split(command)
		if err != nil || !utf8.ValidString(command) {
			return
		}
		var quoted string
		for _, word := range words {
			quoted += " '" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
		if again, err := config.Split(quoted); err != nil || !slices.Equal(again, words) {
			t.Errorf("got %q, %v; want %q", again, err, words)
		}
	})
}
