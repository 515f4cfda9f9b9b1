package prune

import (
	"bytes"
	"errors"
	"fmt"
	"syscall"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace/record"
)

// Rewrite plans to replace each feature file with what change makes of its content.
func Rewrite(originals *Originals, change func(file string, content []byte) ([]byte, error)) (*Plan, error) {
	p := &Plan{relied: map[string][]byte{}}
	for _, file := range originals.files {
		before, err := originals.read(file)
		if err != nil {
			return nil, err
		}
		after, err := change(file, before)
		if err != nil {
			return nil, err
		}
		if !bytes.Equal(before, after) {
			p.relied[file] = before
			p.edits = append(p.edits, edit{realPath(originals.dir, file, false), before, after})
		}
	}
	return p, nil
}

// Trial carries the plan out on a copy of the project in o.Dir, and calls try with the options
// that run the suite there.
func (p *Plan) Trial(o record.Options, try func(record.Options) error) error {
	work, err := scratch.New()
	if err != nil {
		return err
	}
	defer work.Remove()
	o, err = p.copyTo(work.Path, o)
	if errors.Is(err, syscall.ENOSPC) {
		err = scratch.NoRoom(syscall.ENOSPC)
	}
	if err != nil {
		return fmt.Errorf("cannot make a trial copy: %w", err)
	}
	return try(o)
}
