package mutate

import (
	"fmt"
	"go/ast"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog/internal/instrument"
	"github.com/bddup/bddup/trace/godog/internal/mutate/toggle"
)

// outline has each function note that it runs.
func (f *file) outline(outliner *instrument.Outliner) trace.Outline {
	return outliner.Outline(f.File, func(body *trace.Body, _ ast.Node, block *ast.BlockStmt) {
		if body.ID %= toggle.Functions; block != nil {
			at := f.offset(block.Lbrace) + 1
			f.edits = append(f.edits, edit{at, at, 0, fmt.Sprintf("%s.Enter(%d);", toggleName, body.ID)})
		}
	})
}
