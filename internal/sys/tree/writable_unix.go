//go:build unix

package tree

import "golang.org/x/sys/unix"

// Writable reports whether a folder takes new files. It makes none.
func Writable(dir string) bool { return unix.Access(dir, unix.W_OK) == nil }
