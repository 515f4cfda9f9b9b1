package mutate

import (
	"fmt"
	"go/ast"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
	"github.com/bddup/bddup/trace/godog/internal/mutate/toggle"
	"github.com/bddup/bddup/trace/godog/internal/probe"
	"github.com/bddup/bddup/trace/runner"
)

// The toggle has room for each id that an outline can have.
var _ [toggle.Functions - probe.Functions]struct{}

// outline has each function note that it runs.
func (f *file) outline(outliner *instrument.Outliner) runner.Outline {
	return outliner.Outline(f.File, func(body *runner.Body, _ ast.Node, block *ast.BlockStmt) {
		if block != nil {
			at := f.offset(block.Lbrace) + 1
			f.edits = append(f.edits, edit{at, at, 0, fmt.Sprintf("%s.Enter(%d);", toggleName, body.ID)})
		}
	})
}
