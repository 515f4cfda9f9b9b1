package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/bench/mutate"
	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/internal/sys/tree"
)

// maxSources bounds the source of a subject or a repository, which is held in memory.
const maxSources = 1 << 30

// Folder is a subject or a repository. Its files' names are relative to Path, with forward slashes.
type Folder struct {
	Path  string
	Files map[string][]byte
}

// Language returns the language that most files below a folder have.
func Language(dir string) (string, error) {
	paths, err := list(dir, syntax.Languages()...)
	counts := map[syntax.Language]int{}
	for _, path := range paths {
		language, _ := syntax.OfFile(path)
		counts[language]++
	}
	return string(slices.MaxFunc(syntax.Languages(), func(a, b syntax.Language) int { return counts[a] - counts[b] })), err
}

func list(dir string, languages ...syntax.Language) ([]string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; give a folder of source files", dir)
	}
	paths, err := syntax.List([]string{dir}, languages...)
	if err != nil || len(paths) > 0 {
		return paths, err
	} else if len(languages) == 1 {
		return nil, fmt.Errorf("%s has no %s file; give another folder or --language", dir, languages[0])
	}
	return nil, fmt.Errorf("%s has no C, C#, Go or Java file; give a folder of source files", dir)
}

// ReadFolder reads the files of one language.
func ReadFolder(dir, language string) (Folder, error) {
	paths, err := list(dir, syntax.Language(language))
	folder, size := Folder{dir, map[string][]byte{}}, int64(0)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
		if size > maxSources {
			return folder, fmt.Errorf("%s has over %d MiB of source; give a part of it", dir, maxSources>>20)
		} else if folder.Files[tree.Relative(dir, path)], err = os.ReadFile(path); err != nil {
			break
		}
	}
	return folder, err
}

// eachFile parses the sources in a folder, in order. It notes as unparsed the files that parse in
// part, which are visited, and those that are no text or past the parser's limits, which are not.
func (g *generator) eachFile(ctx context.Context, folder Folder, visit func(name string, f *syntax.File)) error {
	for _, name := range slices.Sorted(maps.Keys(folder.Files)) {
		var f *syntax.File
		source, err := syntax.Decode(name, folder.Files[name])
		if err == nil {
			f, err = syntax.Parse(g.language, source)
		}
		if errors.Is(err, syntax.ErrNoCgo) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		} else if err != nil || len(f.Errors) > 0 {
			g.unparsed[filepath.Join(folder.Path, name)] = true
		}
		if err == nil {
			visit(name, f)
		}
	}
	return nil
}

// candidate is a fragment that may be selected.
type candidate struct {
	origin       detector.Fragment
	indent, text string
}

func (s Settings) fits(lines, tokens int) bool {
	return s.MinLines <= lines && lines <= s.MaxLines && s.MinTokens <= tokens && tokens <= s.MaxTokens
}

func (g *generator) addCandidates(random *rand.Rand, name string, f *syntax.File) {
	fragments, _ := f.Fragments(g.granularity)
	if g.granularity == syntax.Sequences {
		fragments = g.sequences(random, f)
	}
	for _, at := range fragments {
		if (g.granularity == syntax.Sequences || movable(f, at.Node)) && g.fits(mutate.Size(f, at.Node, at.Last)) {
			g.candidates = append(g.candidates, candidate{
				origin: detector.Fragment{File: name, Start: at.StartLine, End: at.EndLine},
				indent: mutate.Indent(f.Source, at.Start), text: f.Source[at.Start:at.End],
			})
		}
	}
}

// sequences draws, for each statement, one of the runs of the right size that start with it.
func (g *generator) sequences(random *rand.Rand, f *syntax.File) (found []syntax.Fragment) {
	for n, node := range f.Nodes {
		list := f.Statements(n)
		for i := 0; i < len(list) && !node.Broken; i++ {
			var ends []int
			for _, last := range list[i+1:] {
				lines, tokens := mutate.Size(f, list[i], last)
				if lines > g.MaxLines || tokens > g.MaxTokens {
					break
				} else if g.fits(lines, tokens) {
					ends = append(ends, last)
				}
			}
			if len(ends) > 0 {
				found = append(found, f.Stretch(list[i], ends[random.IntN(len(ends))]))
			}
		}
	}
	return found
}

// movable leaves out what is valid only where it stands, such as a constructor or the body of a switch.
func movable(f *syntax.File, n int) bool {
	node := f.Nodes[n]
	switch node.Type {
	case "FuncDecl":
		return true
	case "function_definition":
		// Within a function, or with no parameter list, it is a macro and a block that were misread.
		header := f.Nodes[n:f.Child(n, "body")]
		return slices.ContainsFunc(header, func(part syntax.Node) bool { return part.Role == syntax.Parameters }) &&
			!inBlock(f, n)
	case "method_declaration":
		header := f.Source[node.Start:f.Nodes[f.Child(n, "body")].Start]
		return f.Language != syntax.Java || !slices.Contains(strings.Fields(header), "default")
	}
	return node.Role == syntax.Block && node.Type != "constructor_body" && f.Nodes[node.Parent].Role != syntax.Switch
}

func inBlock(f *syntax.File, n int) bool {
	for n >= 0 && f.Nodes[n].Role != syntax.Block {
		n = f.Nodes[n].Parent
	}
	return n >= 0
}
