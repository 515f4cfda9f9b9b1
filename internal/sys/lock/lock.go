// Package lock lets runs of bddup claim a folder. A claim writes nothing, so it works
// on a read-only or full disk, and it ends with the process, however that ends.
//
// It binds only other runs of bddup, and only those on the same machine.
package lock

import (
	"context"
	"errors"
	"sync"
	"time"
)

// ErrHeld means that the folder is claimed already.
var ErrHeld = errors.New("another run has claimed it")

// Try claims a folder. It returns ErrHeld if that is claimed already, even by this process,
// and fs.ErrNotExist if it is gone. Any other error means that it cannot be claimed at all.
func Try(dir string) (release func(), err error) { return try(dir) }

// waited has the folders that this process has got from Wait.
var waited sync.Map

// Wait claims a folder when its turn comes, and calls waiting once if that is not now.
// A process does not wait for itself, nor where the file system knows no claims.
func Wait(ctx context.Context, dir string, waiting func()) (release func(), err error) {
	if _, own := waited.Load(dir); own {
		return func() {}, nil
	}
	for waiting = sync.OnceFunc(waiting); ; waiting() {
		switch release, err := try(dir); {
		case err == nil:
			waited.Store(dir, true)
			return func() { waited.Delete(dir); release() }, nil
		case !errors.Is(err, ErrHeld):
			return func() {}, nil
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(50 * time.Millisecond):
		}
	}
}
