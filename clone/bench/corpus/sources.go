package corpus

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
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

// eachFile parses the sources in a folder, in order. It notes as unparsed the files that parse in
// part, which are visited, and those that are no text or past the parser's limits, which are not.
func (g *generator) eachFile(ctx context.Context, dir string, visit func(name string, f *syntax.File) error) error {
	if info, err := os.Stat(dir); err != nil {
		return err
	} else if !info.IsDir() {
		return fmt.Errorf("%s is a file: name the folder that holds the sources", dir)
	}
	paths, err := syntax.List([]string{dir}, g.language)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return fmt.Errorf("%s has no %s source file: check the folder and the language", dir, g.language)
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = tree.Relative(dir, path)
	}
	slices.Sort(names)
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return err
		}
		path := filepath.Join(dir, name)
		var f *syntax.File
		source, err := syntax.Read(path)
		if err == nil {
			f, err = syntax.Parse(g.language, source)
		}
		if _, unreadable := errors.AsType[*fs.PathError](err); unreadable || errors.Is(err, syntax.ErrNoCgo) {
			return err
		}
		if err != nil || len(f.Errors) > 0 {
			g.unparsed[path] = true
		}
		if err == nil {
			if err := visit(name, f); err != nil {
				return err
			}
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
