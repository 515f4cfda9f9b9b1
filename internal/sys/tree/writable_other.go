//go:build !unix

package tree

// Writable returns true, because this system tells only by a write.
func Writable(string) bool { return true }
