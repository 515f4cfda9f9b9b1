//go:build !cgo

package syntax

import "fmt"

func (f *File) parseWithTreeSitter() error {
	return fmt.Errorf("cannot read %s: %w", f.Language, ErrNoCgo)
}
