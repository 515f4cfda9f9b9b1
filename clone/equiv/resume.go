package equiv

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
)

// savedFinding is the file in bddup's cache that holds a pair's verdict, or "" for none.
type savedFinding string

var savedFolder = sync.OnceValues(func() (string, error) { return cache.Folder("equiv") })

func (s *search) saved(c candidate) savedFinding {
	if s.Resume == "" {
		return ""
	}
	folder, err := savedFolder()
	if err != nil { // the run then only cannot be resumed
		return ""
	}
	shared := c.a.group.members[0].Params // they decide the shared inputs
	key := cache.Key(s.Resume, fmt.Sprint(s.Limits, shared, c.orders), c.a.Digest, c.b.Digest)
	return savedFinding(filepath.Join(folder, key))
}

func (path savedFinding) load() (f Finding, ok bool) {
	content, err := os.ReadFile(string(path))
	if err != nil || json.Unmarshal(content, &f) != nil || f.Verdict == "" {
		return Finding{}, false
	}
	return f, cache.Touch(string(path))
}

func (path savedFinding) store(f Finding) {
	if content, err := json.Marshal(f); err == nil && path != "" {
		_ = atomicfile.WriteBytes(string(path), content) // without it, the pair is run again
	}
}
