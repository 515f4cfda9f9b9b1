package mutate

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"hash/crc32"

	"github.com/bddup/bddup/trace/godog/internal/mutate/toggle"
	"github.com/bddup/bddup/trace/runner"
)

// outline has each function note that it runs. A closure may outlive the
// call that made it, so it notes the function in which it is written.
func (f *file) outline() (o runner.Outline) {
	rest, done := sha256.New(), 0
	for _, decl := range f.Syntax.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Body == nil {
			continue
		}
		from, to := f.offset(fn.Body.Lbrace), f.offset(fn.Body.End())
		_, _ = fmt.Fprintf(rest, "%q", f.Source[done:from])
		done = to
		id := crc32.ChecksumIEEE([]byte(f.Name+f.between(fn.Pos(), fn.Body.Lbrace))) % toggle.Functions
		o.Bodies = append(o.Bodies, runner.Body{
			ID: int(id), Digest: fmt.Sprintf("%.12x", sha256.Sum256(f.Source[from:to])),
			From: f.fset.PositionFor(fn.Body.Lbrace, false).Line, To: f.fset.PositionFor(fn.Body.Rbrace, false).Line,
		})
		f.noteEntry(fn.Body, id)
		for n := range ast.Preorder(fn.Body) {
			if closure, ok := n.(*ast.FuncLit); ok {
				f.noteEntry(closure.Body, id)
			}
		}
	}
	_, _ = fmt.Fprintf(rest, "%q", f.Source[done:])
	o.Rest = fmt.Sprintf("%.12x", rest.Sum(nil))
	return o
}

func (f *file) noteEntry(body *ast.BlockStmt, id uint32) {
	at := f.offset(body.Lbrace) + 1
	f.edits = append(f.edits, edit{at, at, 0, fmt.Sprintf("%s.Enter(%d);", toggleName, id)})
}
