package live

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

// Disk is what a project's folder and the cache held at one time. It is safe for concurrent use.
type Disk struct {
	options check.Options
	project *gherkin.Project
	rules   *check.Rules
	files   Files
	// paths has the path of each file without links, and names the way back.
	paths, names map[string]string
	bindings     func() runner.Bindings

	// last may be nil. fresh has the places in it whose code is unchanged, and owners their scenarios.
	last   *check.Last
	fresh  map[pat.Place]bool
	owners map[pat.Place]Ref
}

// Read reads a project's feature files, its baseline and its fresh traces. earlier may be nil.
// A file that cannot be read has no scenarios.
func Read(ctx context.Context, o check.Options, earlier *Disk) (d *Disk, err error) {
	if earlier == nil {
		earlier = &Disk{}
	}
	d = &Disk{options: o, project: o.Project(), files: Files{}, paths: map[string]string{}, names: map[string]string{}}
	d.bindings = sync.OnceValue(func() runner.Bindings { return o.Runners.Bindings(d.project) })
	if d.rules, err = o.Rules(ctx, earlier.rules); err != nil {
		return nil, err
	}
	names, _ := d.project.Find() // bddup check names the folders that cannot be listed
	for _, name := range names {
		path := tree.RealPath(filepath.Join(d.project.Dir(), name))
		d.files[name], d.paths[name], d.names[path] = d.newFile(name, d.text(name), earlier.files[name]), path, name
	}
	if o.Mode != check.Static {
		d.readTraces(ctx, earlier)
	}
	return d, ctx.Err()
}

// readTraces ties the last traces to scenarios. Only a file that is as it was traced tells
// which these are, and it is then known for as long as the traces last.
func (d *Disk) readTraces(ctx context.Context, earlier *Disk) {
	if d.last = check.ReadLast(d.options.Dir, earlier.last); d.last == nil {
		return
	}
	var changed []string
	d.fresh, changed = d.last.Fresh(ctx, d.options)
	if d.owners = map[pat.Place]Ref{}; d.last == earlier.last {
		maps.Copy(d.owners, earlier.owners)
	}
	files := map[string]*File{}
	for at := range d.fresh {
		if _, known := d.owners[at]; known || slices.Contains(changed, at.File) {
			continue
		}
		if _, tried := files[at.File]; !tried {
			files[at.File] = d.unchanged(at.File)
		}
		if s := Files(files).at(at); s.file != nil {
			d.owners[at] = s.ref()
		}
	}
}

// unchanged returns the file that a runner has named, unless it has changed while the traces were judged.
func (d *Disk) unchanged(name string) *File {
	f := d.files[d.names[tree.RealPath(filepath.Join(d.project.Dir(), name))]]
	if f == nil || f.Content != d.text(f.Name) {
		return nil
	}
	return f
}

func (d *Disk) text(name string) string {
	content, _ := d.project.Read(name)
	text, _ := charset.Decode(content)
	return text
}

// Same reports whether two readings give the same findings.
func (d *Disk) Same(other *Disk) bool {
	sameTraces := d.last == other.last && maps.Equal(d.fresh, other.fresh) && maps.Equal(d.owners, other.owners)
	return sameTraces && d.rules == other.rules && maps.Equal(d.files, other.files)
}

// NameOf returns the project's name for a path without links, or "" if that is none of its feature files.
// A file that was never saved counts if it lies in the project and is not excluded.
func (d *Disk) NameOf(path string, unsaved bool) string {
	name := tree.Relative(d.project.Dir(), path)
	if d.names[path] == "" && unsaved && tree.Within(path, d.project.Dir()) && !d.project.Excludes(name) {
		return name
	}
	return d.names[path]
}

// PathOf returns the path of a file, without links.
func (d *Disk) PathOf(name string) string {
	if path := d.paths[name]; path != "" {
		return path
	}
	return filepath.Join(d.project.Dir(), name)
}

// with returns the files on disk, with the open ones in their place.
func (d *Disk) with(open Files) Files {
	all := maps.Clone(d.files)
	maps.Copy(all, open)
	return all
}
