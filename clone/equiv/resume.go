package equiv

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/bddup/bddup/clone/equiv/subject"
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
	key := cache.Key(s.Resume, fmt.Sprint(s.Limits, c.orders, c.rated, c.a.group.digest), c.a.Digest, c.b.Digest)
	return savedFinding(filepath.Join(folder, key))
}

type savedContent struct {
	Finding
	Examples []subject.Input
}

func (path savedFinding) load() (Finding, bool) {
	var saved savedContent
	content, err := os.ReadFile(string(path))
	if err != nil || json.Unmarshal(content, &saved) != nil || saved.Verdict == "" {
		return Finding{}, false
	}
	saved.examples = saved.Examples
	return saved.Finding, cache.Touch(string(path))
}

func (path savedFinding) store(f Finding) {
	if path == "" {
		return
	}
	if content, err := json.Marshal(savedContent{f, f.examples}); err == nil {
		_ = atomicfile.WriteBytes(string(path), content) // without it, the pair is run again
	}
}
