package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/live"
)

// A project is a folder in which bddup check could be run.
type project struct {
	// dir is as the editor spells it, and real has no links.
	dir, real string
	// comparison and view are nil if there is a problem, such as with its settings.
	comparison *live.Comparison
	view       *live.View
	problem    string
	// open has its open documents.
	open live.Files

	// started counts its jobs, and adopted is the number of the one that it shows. busy is set while one runs.
	started, adopted int
	busy             bool
	edited, nextRead time.Time
	// pause is how long typing must have stopped before all is compared again.
	pause time.Duration
}

// Not every editor tells of changes to files, and none of new traces. So the disk is read
// again and again, which takes one part of the time in idleShare.
const (
	minInterval, maxInterval = 2 * time.Second, time.Minute
	idleShare                = 30
)

const minPause = 300 * time.Millisecond

// A job compares a project. It has copies of all that it needs.
type job struct {
	number    int
	dir       string
	settings  func(dir string) (check.Options, error)
	documents []document
	// reads is set if it is to read the disk first.
	reads bool

	// These are the project's at first, and then the result.
	comparison *live.Comparison
	open       live.Files
	err        error

	reading, comparing time.Duration
}

func (s *server) newJob(p *project, reads bool) *job {
	p.started++
	return &job{
		number: p.started, dir: p.real, settings: s.Settings, documents: s.copyDocuments(),
		reads: reads, comparison: p.comparison, open: p.open,
	}
}

func (s *server) copyDocuments() (all []document) {
	for _, uri := range slices.Sorted(maps.Keys(s.documents)) {
		all = append(all, *s.documents[uri])
	}
	return all
}

func (j *job) run(ctx context.Context) {
	start, last := time.Now(), j.comparison
	var disk *live.Disk
	if last != nil {
		disk = last.Disk
	}
	if j.reads {
		disk, j.err = j.read(ctx, disk)
	}
	if j.reading = time.Since(start); j.err != nil {
		j.comparison = nil
		return
	}
	if j.open = openFiles(disk, j.documents, j.open); last != nil && disk.Same(last.Disk) && last.IsOf(j.open) {
		j.comparison = last.Renewed(disk)
		return
	}
	j.comparison = disk.Compare(j.open)
	j.comparing = time.Since(start) - j.reading
}

func (j *job) read(ctx context.Context, earlier *live.Disk) (*live.Disk, error) {
	for i, d := range j.documents {
		j.documents[i].unsaved = d.unsaved && !exists(d.path)
	}
	o, err := j.settings(j.dir)
	if err != nil {
		return nil, err
	}
	return live.Read(ctx, o, earlier)
}

// openFiles returns those of the documents that are a project's.
func openFiles(disk *live.Disk, documents []document, earlier live.Files) live.Files {
	open := live.Files{}
	for _, d := range documents {
		if name := disk.NameOf(d.path, d.unsaved); name != "" {
			open[name] = disk.Edit(name, d.text, earlier[name])
		}
	}
	return open
}

// adopt shows the result of a job, unless that of a later one is there.
func (s *server) adopt(p *project, j *job) {
	if j.number < p.adopted {
		return
	}
	if j.comparing > 0 {
		p.pause = max(minPause, j.comparing)
	}
	for _, then := range j.documents {
		if d := s.documents[then.uri]; d != nil && !then.unsaved && then.home == p {
			d.unsaved = false
		}
	}
	problem := ""
	if j.err != nil {
		problem = j.err.Error()
	}
	if problem != "" && problem != p.problem {
		s.tell(failure, problem)
	}
	if p.open == nil {
		p.open = j.open
	}
	p.adopted, p.comparison, p.problem, s.stale = j.number, j.comparison, problem, true
}

func (s *server) readNow(p *project) {
	j := s.newJob(p, true)
	j.run(s.ctx)
	s.adopt(p, j)
}

func (s *server) readSoon() {
	for _, p := range s.projects {
		p.nextRead = time.Now()
	}
}

// startDue starts the jobs that are due, and returns the time until the next is.
func (s *server) startDue() time.Duration {
	wait := time.Hour
	for _, p := range s.projects {
		toRead := time.Until(p.nextRead)
		left := toRead
		if p.comparison != nil && !p.comparison.IsOf(p.open) {
			left = time.Until(p.edited.Add(p.pause)) // a reading can wait too, as it would compare
		}
		switch {
		case p.busy:
		case left > 0:
			wait = min(wait, left)
		default:
			s.start(p, s.newJob(p, toRead <= 0))
		}
	}
	return wait
}

func (s *server) start(p *project, j *job) {
	if p.busy = true; j.reads {
		p.nextRead = time.Now().Add(maxInterval)
	}
	go func() {
		j.run(s.ctx)
		s.post(func() {
			if next := time.Now().Add(max(minInterval, idleShare*j.reading)); j.reads && next.Before(p.nextRead) {
				p.nextRead = next
			}
			if p.busy = false; s.state == running {
				s.adopt(p, j)
				s.settleAll()
			}
		})
	}()
}

// update carries the comparison over to the documents as they are.
func (p *project) update(documents []document) {
	if p.comparison == nil {
		p.view = nil
		return
	}
	open := openFiles(p.comparison.Disk, documents, p.open)
	if p.view == nil || p.view.Comparison != p.comparison || !maps.Equal(open, p.open) {
		p.open, p.view = open, p.comparison.View(open)
	}
}

// uris returns what gives the URI of each of its files: that of the document, if one is open.
func (s *server) uris(p *project) func(name string) string {
	known, dir := map[string]string{}, p.dir
	for _, d := range s.documents {
		known[d.nameIn(p.view)] = d.uri
	}
	return func(name string) string {
		if known[name] == "" {
			known[name] = host.uriOf(filepath.Join(dir, name))
		}
		return known[name]
	}
}
