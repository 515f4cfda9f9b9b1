package clang

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/internal/sys/input"
	"github.com/bddup/bddup/internal/sys/tree"
)

// commands are the compilation databases of the files: the one that the user has named, or else the nearest.
type commands struct {
	named string
	mu    sync.Mutex
	// read has, for each database, the flags of each file.
	read map[string]map[string][]string
}

const largestDatabase = 256 << 20

// flags returns those of a file that say where its headers are and what its macros mean.
func (c *commands) flags(file string) ([]string, error) {
	database := c.named
	for dir, last := filepath.Dir(file), ""; database == "" && dir != last; dir, last = filepath.Dir(dir), dir {
		for _, folder := range []string{filepath.Join(dir, "build"), dir} {
			if _, err := os.Stat(filepath.Join(folder, "compile_commands.json")); err == nil {
				database = filepath.Join(folder, "compile_commands.json")
			}
		}
	}
	if database == "" {
		return nil, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.read == nil {
		c.read = map[string]map[string][]string{}
	}
	var err error
	if c.read[database] == nil {
		c.read[database], err = readDatabase(database)
	}
	return c.read[database][resolved("", file)], err
}

func readDatabase(path string) (map[string][]string, error) {
	content, err := input.Read(path, largestDatabase)
	if err != nil {
		return nil, err
	}
	var entries []struct {
		Directory, File, Command string
		Arguments                []string
	}
	if err := json.Unmarshal([]byte(charset.Text(content)), &entries); err != nil {
		return nil, fmt.Errorf("%s: it is no compilation database (%w); have your build write it again", path, err)
	}
	all := map[string][]string{}
	for _, e := range entries {
		for _, quoted := range shellWord.FindAllString(e.Command, -1) {
			e.Arguments = append(e.Arguments, unquote(quoted))
		}
		dir := resolved(filepath.Dir(path), e.Directory)
		all[resolved(dir, e.File)] = preprocessorFlags(dir, e.Arguments)
	}
	return all, nil
}

func resolved(dir, path string) string {
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(dir, path)) // without a working folder, nothing matches
	}
	return tree.RealPath(path)
}

var (
	shellWord = regexp.MustCompile(`(?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|\S)+`)
	quoting   = regexp.MustCompile(`\\.|"(?:\\.|[^"\\])*"|'[^']*'`)
	escape    = regexp.MustCompile(`\\(["\\])`)
	// kept are the only flags that are taken. Others could load plugins or write files, and clang is not confined.
	kept     = regexp.MustCompile(`^(-[DUI]|-isystem|-iquote|-idirafter|-include$)(.*)`)
	standard = regexp.MustCompile(`^-(std=(c|gnu)\d\w|f(un)?signed-char|fwrapv)$`)
)

func unquote(word string) string {
	return quoting.ReplaceAllStringFunc(word, func(part string) string {
		switch part[0] {
		case '\\':
			return part[1:]
		case '"':
			return escape.ReplaceAllString(part[1:len(part)-1], "$1")
		}
		return part[1 : len(part)-1]
	})
}

func preprocessorFlags(dir string, arguments []string) (flags []string) {
	for i := 0; i < len(arguments); i++ {
		m := kept.FindStringSubmatch(arguments[i])
		if m == nil {
			flags = append(flags, standard.FindAllString(arguments[i], 1)...)
			continue
		}
		if m[2] == "" && i+1 < len(arguments) {
			i++
			m[2] = arguments[i]
		}
		if m[1] == "-D" || m[1] == "-U" {
			if macroName.MatchString(m[2]) {
				flags = append(flags, m[1]+m[2])
			}
		} else {
			flags = append(flags, m[1], resolved(dir, m[2]))
		}
	}
	return flags
}

var macroName = regexp.MustCompile(`^\w`)
