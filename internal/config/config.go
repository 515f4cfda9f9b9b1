// Package config reads .bddup.yaml. Each key but the version and the command
// is the default of the flag with its name.
package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/internal/sys/input"
)

// Name is the file's name in a project.
const Name = ".bddup.yaml"

const (
	version  = "1"
	maxBytes = 1 << 20
)

// Setting is a key with its values: one, unless it is a list.
type Setting struct {
	Key    string
	Values []string
	// Where is the file and line.
	Where string
}

var (
	scalarKeys = []string{
		"version", "mode", "baseline", "since", "timeout", "isolate", "strict", "language", "mutate",
	}
	listKeys = []string{"command", "api", "glue", "fail-on", "ignore-tags", "exclude"}
)

// Read returns the settings of the project in dir, which need have none.
func Read(dir string) ([]Setting, error) {
	path := filepath.Join(dir, Name)
	content, err := input.Read(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Lstat(path); err == nil {
			return nil, fmt.Errorf("%s is a link to a file that does not exist; repair or remove it", path)
		}
		if _, err := os.Stat(filepath.Join(dir, ".bddup.yml")); err == nil {
			return nil, fmt.Errorf("%s is not read; rename it to %s", filepath.Join(dir, ".bddup.yml"), Name)
		}
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	text, refusal := charset.Decode(content)
	if refusal != nil {
		return nil, fmt.Errorf("%s:%d: %s", path, refusal.Line, refusal.Message)
	}
	var document, second yaml.Node // a node keeps an alias as it is, so none can multiply
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %s; fix the YAML", path, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || !isEmpty(second.Content[0])) {
		return nil, fmt.Errorf("%s:%d: a second YAML document would be ignored; remove the --- line", path, second.Line)
	}
	return settings(path, document.Content[0])
}

func isEmpty(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func settings(path string, root *yaml.Node) ([]Setting, error) {
	if root.Kind != yaml.MappingNode && !isEmpty(root) {
		return nil, fmt.Errorf(`%s:%d: this is not a list of "key: value" lines; write, say, "mode: static"`,
			path, root.Line)
	}
	// The version goes first, since a newer file may have keys that are unknown here.
	for i := 0; i < len(root.Content); i += 2 {
		key, value := root.Content[i], root.Content[i+1]
		if key.Value == "version" && value.Kind == yaml.ScalarNode && value.Value != version {
			if n, _ := strconv.Atoi(value.Value); n > 1 {
				return nil, fmt.Errorf("%s:%d: the file has format version %d, and this bddup reads %s; upgrade bddup",
					path, key.Line, n, version)
			}
			return nil, fmt.Errorf("%s:%d: %.40q is no format version; write %s", path, key.Line, value.Value, version)
		}
	}
	var all []Setting
	for i := 0; i < len(root.Content); i += 2 {
		key := root.Content[i]
		s := Setting{Key: key.Value, Where: fmt.Sprintf("%s:%d", path, key.Line)}
		err := s.take(root.Content[i+1])
		if slices.ContainsFunc(all, func(other Setting) bool { return other.Key == s.Key }) {
			err = fmt.Errorf("%q is set twice; keep one", s.Key)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Where, err)
		}
		all = append(all, s)
	}
	return all, nil
}

func (s *Setting) take(value *yaml.Node) error {
	isList := slices.Contains(listKeys, s.Key)
	if !isList && !slices.Contains(scalarKeys, s.Key) {
		return fmt.Errorf("unknown key %.80q; did you mean %q?", s.Key, nearest(s.Key))
	}
	items := []*yaml.Node{value}
	if isList && value.Kind == yaml.SequenceNode {
		items = value.Content
	}
	for _, item := range items {
		if item.Kind != yaml.ScalarNode || item.Tag == "!!null" {
			return fmt.Errorf("%q needs a plain value%s", s.Key, map[bool]string{true: " or a list of them"}[isList])
		}
		s.Values = append(s.Values, item.Value)
	}
	if s.Key == "command" && value.Kind == yaml.ScalarNode {
		words, err := Split(value.Value)
		s.Values = words
		return err
	}
	return nil
}

// Split cuts a command at spaces outside quotes. No shell runs it, so what only
// a shell would understand is refused.
func Split(command string) ([]string, error) {
	var words []string
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range command {
		switch {
		case quote == 0 && strings.ContainsRune(" \t\n", r):
			inWord = false
			continue
		case quote == 0 && strings.ContainsRune("|&;<>`", r):
			return nil, fmt.Errorf("the command has %q, but no shell runs it; write [sh, -c, \"…\"]", r)
		case !inWord:
			words, inWord = append(words, ""), true
			word.Reset()
		}
		if r == quote || quote == 0 && (r == '"' || r == '\'') {
			quote ^= r
		} else {
			word.WriteRune(r)
			words[len(words)-1] = word.String()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the command has an unclosed %c; close it", quote)
	}
	return words, nil
}

// nearest returns the key that is the fewest edits away.
func nearest(key string) string {
	key = strings.ToLower(key[:min(len(key), 40)])
	distance := func(known string) int {
		if len(key) > 2 && (strings.Contains(key, known) || strings.Contains(known, key)) {
			return 0
		}
		row := make([]int, len(known)+1)
		for j := range row {
			row[j] = j
		}
		for i := range len(key) {
			diagonal := row[0]
			row[0] = i + 1
			for j := range len(known) {
				if key[i] != known[j] {
					diagonal++
				}
				diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
			}
		}
		return row[len(known)]
	}
	keys := slices.Concat(listKeys, scalarKeys)
	return slices.MinFunc(keys, func(a, b string) int { return distance(a) - distance(b) })
}
