package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/bddup/bddup/trace/record"
)

// progress keeps one line of a terminal up to date.
type progress struct {
	out   io.Writer
	width int
	last  string
}

// show draws the state of the run. The zero Progress clears the line.
func (p *progress) show(state record.Progress) {
	line := state.Stage
	if state.Total > 0 {
		const cells = 24
		full := cells * min(state.Done, state.Total) / state.Total
		bar := strings.Repeat("#", full) + strings.Repeat("-", cells-full)
		line = fmt.Sprintf("%s [%s] %d/%d %s", line, bar, state.Done, state.Total, cmp.Or(state.Unit, "scenarios"))
	} else if line != "" {
		line += "..."
	}
	if line = line[:min(len(line), p.width-1)]; line != p.last {
		p.last = line
		_, _ = fmt.Fprint(p.out, "\r\x1b[K", line)
	}
}
