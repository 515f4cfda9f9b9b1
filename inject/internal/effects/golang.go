package effects

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"

	"golang.org/x/tools/go/packages"

	"github.com/bddup/bddup/glue"
)

// Load reads the code of the project in dir, whose glue is x. Code that cannot
// be read is no error: its steps may do anything.
func Load(ctx context.Context, dir string, x *glue.Index, command []string) *Program {
	p := &Program{handlers: map[*glue.Definition]*summary{}, scratch: map[string]bool{}}
	if x.Language == glue.Go {
		p.loadGo(ctx, dir, x, command)
	} else {
		p.loadJVM(dir, x)
	}
	return p
}

// goProgram goes by positions, which a package shares with its variant for tests.
type goProgram struct {
	fset      *token.FileSet
	functions map[string]*summary
	methods   map[string][]*summary
	// exposed says of each package variable whether some function reads what another left in it.
	exposed map[string]bool
	// own are the paths of the project's packages.
	own map[string]bool
}

func (g *goProgram) id(o types.Object) string { return g.fset.PositionFor(o.Pos(), false).String() }

func (p *Program) loadGo(ctx context.Context, dir string, x *glue.Index, command []string) {
	g := &goProgram{token.NewFileSet(), map[string]*summary{}, map[string][]*summary{}, map[string]bool{}, map[string]bool{}}
	loaded, _ := packages.Load(&packages.Config{ // see Load
		Context: ctx, Dir: dir, Tests: true, Fset: g.fset, BuildFlags: x.BuildFlags(dir, command),
		Mode: packages.LoadSyntax,
	}, "./...")
	bodies := map[string]*summary{}
	var walkers []*goWalker
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			continue
		}
		g.own[pkg.Types.Path()] = true
		for _, file := range pkg.Syntax {
			ast.Inspect(file, func(n ast.Node) bool {
				w := &goWalker{goProgram: g, summary: &summary{data: map[int]bool{}}, info: pkg.TypesInfo, function: n}
				switch n := n.(type) {
				case *ast.FuncDecl:
					w.params, w.body = n.Type.Params, n.Body
				case *ast.FuncLit:
					w.params, w.body = n.Type.Params, n.Body
				}
				if w.body == nil {
					return true
				}
				at := g.fset.PositionFor(w.body.Pos(), false)
				key := fmt.Sprint(at.Filename, ":", at.Offset)
				if bodies[key] != nil {
					return false
				}
				bodies[key], walkers = w.summary, append(walkers, w)
				if decl, ok := n.(*ast.FuncDecl); ok && pkg.TypesInfo.Defs[decl.Name] != nil {
					if g.functions[g.id(pkg.TypesInfo.Defs[decl.Name])] = w.summary; decl.Recv != nil {
						g.methods[decl.Name.Name] = append(g.methods[decl.Name.Name], w.summary)
					}
				}
				return true
			})
		}
	}
	for _, w := range walkers {
		w.walk()
	}
	for name, exposed := range g.exposed {
		p.scratch[name] = !exposed
	}
	for _, d := range x.Definitions {
		p.handlers[d] = bodies[fmt.Sprint(filepath.Join(dir, d.Handler.Body.File), ":", d.Handler.Body.Start)]
	}
}

// Library functions go by their full names.
var (
	goPure = regexp.MustCompile(`^(strings|strconv|math|math/bits|unicode|unicode/utf8|path|cmp|bytes)\.\w+$` +
		`|^regexp\.|^\(\*regexp\.Regexp\)|^\(time\.Duration\)|^\(\*sync\.(RW)?Mutex\)|^errors\.New$` +
		`|^net/http\.StatusText$|^\(.*\)\.(String|Error|Unwrap)$|^\(net/http\.Header\)\.Get$` +
		`|^github.com/cucumber/godog\.T$`)
	// goReaders read all that their arguments lead to, and may ask them for their text or their causes.
	goReaders = regexp.MustCompile(`^fmt\.(Sprint\w*|Errorf)$|^errors\.(Is|As|Join|Unwrap)$|^reflect\.DeepEqual$` +
		`|^(slices|maps)\.(Contains|Equal|Index|Clone|Keys|Values)\w*$|^encoding/json\.(Marshal|Unmarshal|Valid)\w*$` +
		`|stretchr/testify/(assert|require)\.(Assertions\)\.)?(Not|No)?` +
		`(Equal|Nil|True|False|Contains|Len|Empty|Error|Zero|InDelta|Greater|Less|JSONEq|ElementsMatch)\w*$`)
	goFillers = regexp.MustCompile(`^errors\.As$|\.Unmarshal$`)
	goWriters = regexp.MustCompile(`^\(\*(strings\.Builder|bytes\.Buffer)\)|^sort\.|^slices\.(Sort|SortFunc|Reverse)$`)
)
