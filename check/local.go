package check

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/bddup/bddup/check/reuse"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/store"
)

// localTraces returns the file in the cache that holds the traces of a project's last check. It need not exist.
func localTraces(dir string) (string, error) {
	folder, err := cache.Folder("traces")
	return filepath.Join(folder, cache.Key(dir)+".xml.gz"), err
}

// readLocal returns nil unless there are such traces, and their key is at hand.
func readLocal(dir string) (*trace.Set, *seal.Key) {
	path, err := localTraces(dir)
	if err != nil {
		return nil, nil
	}
	parts, err := store.Read([]string{path})
	if err != nil { // the next check replaces them
		return nil, nil
	}
	if key, _ := seal.Find(parts[0].Key); key != nil {
		return parts[0].Set, key
	}
	return nil, nil
}

// fromLocal runs what has changed since the project's last check, and leaves the traces for the next.
func (o *Options) fromLocal(ctx context.Context) (*Verdict, error) {
	var earlier *reuse.Recording
	var set *trace.Set
	var key *seal.Key
	if !o.Full && !o.Strict { // that promises a run of each scenario
		set, key = readLocal(o.Dir)
	}
	if set != nil {
		o.Key, earlier = key, o.recording(set, key)
		earlier.Wary = true // nobody has asked for old traces
	} else if key, err := seal.New(false); err == nil {
		o.Key = key
	} else { // only the commands that store traces need a sound key
		return o.run(ctx, nil)
	}
	now := trace.Set{Settings: o.settings(o.Key), Key: o.Key.ID}
	now.Basis.Environment = o.Key.Seal(fmt.Sprint(o.sources().Environment(), o.Isolate))
	began := time.Now()
	o.Built = func(roots []string) {
		now.Sources = o.sources().Take(ctx, roots, o.Key)
		now.Basis.Others = o.Key.Seal(o.sources().Others(now.Sources, o.outputs()))
		if earlier != nil {
			o.compareLocal(ctx, earlier, &now)
		}
	}
	v, err := o.rerun(ctx, earlier, nil)
	if err == nil && v.Failure == nil {
		dropCalls(v.Set)
		set := *v.Set
		set.Scenarios = slices.Clone(set.Scenarios) // what they used is yet to be noted
		set.Sources, set.Settings, set.Key = now.Sources, now.Settings, now.Key
		set.Basis.Environment, set.Basis.Others = now.Basis.Environment, now.Basis.Others
		var keeping sync.WaitGroup
		keeping.Go(func() { o.keepLocal(ctx, &set, began) })
		v.kept = keeping.Wait
	}
	return v, err
}

func (o *Options) compareLocal(ctx context.Context, earlier *reuse.Recording, now *trace.Set) {
	switch before := earlier.Set; {
	case before.Settings != now.Settings:
		earlier.Whole = "the test command, --api, --glue or bddup has changed"
	case before.Basis.Environment != now.Basis.Environment:
		earlier.Whole = "an environment variable, a build tool, a package or --isolate has changed"
	default:
		earlier.Changed, _ = o.sources().Changed(ctx, before.Sources, earlier.Key)
		earlier.Others = before.Basis.Others != now.Basis.Others
	}
}

// outputs are the files that this run of bddup writes.
func (o *Options) outputs() (files []fs.FileInfo) {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil {
			files = append(files, info)
		}
	}
	for _, path := range o.Outputs {
		if info, err := os.Stat(path); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// keepLocal stores a set in the cache. If that fails, the next check only takes longer.
func (o *Options) keepLocal(ctx context.Context, set *trace.Set, began time.Time) {
	project := o.sources()
	project.Complete(ctx, set)
	// What appeared or changed during the run counts as changed for the next.
	maps.DeleteFunc(set.Sources.Files, func(_, sum string) bool { return sum == "" })
	changed, _ := project.Changed(ctx, set.Sources, o.Key)
	for _, file := range changed {
		set.Sources.Files[file] = "changed"
	}
	project.NoteInputs(set, o.Key, began)
	if path, err := localTraces(o.Dir); err == nil && ctx.Err() == nil {
		_ = store.Write(path, set)
	}
}
