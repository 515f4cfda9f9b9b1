package detector

import (
	"cmp"
	"os"
)

// spool stores a report that a tool prints. It stops the tool if that is too long, or cannot be stored.
type spool struct {
	file *os.File
	stop func()
	size int64
	err  error
}

func (s *spool) Write(p []byte) (int, error) {
	if s.size += int64(len(p)); s.size <= maxReport && s.err == nil {
		_, s.err = s.file.Write(p)
	}
	if s.size > maxReport || s.err != nil {
		s.stop()
	}
	return len(p), nil
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	return cmp.Or(s.err, s.file.Close())
}
