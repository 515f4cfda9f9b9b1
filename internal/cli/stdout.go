package cli

import (
	"fmt"
	"io"

	"github.com/bddup/bddup/internal/sys/scratch"
)

// stdout remembers a failed write, so that no command succeeds with a report that was cut.
type stdout struct {
	to  io.Writer
	err error
}

func (s *stdout) Write(p []byte) (n int, err error) {
	if s.err != nil {
		return 0, s.err
	}
	if n, err = s.to.Write(p); err != nil {
		s.err = fmt.Errorf("cannot write to standard output: %w; what was written is incomplete", scratch.Cause(err))
	}
	return n, s.err
}
