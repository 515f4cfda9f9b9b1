package store

import (
	"cmp"
	"fmt"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
)

// underOneKey gives all parts the key of the first, since digests under two keys never match.
func underOneKey(parts []Part) error {
	for _, p := range parts {
		if p.Key == parts[0].Key {
			continue
		}
		from, err1 := seal.Find(p.Key)
		to, err2 := seal.Find(parts[0].Key)
		if from == nil || to == nil {
			return cmp.Or(err1, err2, otherKeys(parts[0], p))
		}
		p.convert(from, to)
	}
	return nil
}

func otherKeys(a, b Part) error {
	if a.Key == (trace.KeyID{}) || b.Key == (trace.KeyID{}) {
		return fmt.Errorf("only one of %s and %s has keyed digests, so they cannot be compared; "+
			"record both with this bddup", a.Path, b.Path)
	}
	return fmt.Errorf("%s and %s were recorded with different keys, so they cannot be compared; "+
		"%s in every job that runs bddup trace", a.Path, b.Path, seal.Remedy)
}

func (p Part) convert(from, to *seal.Key) {
	convert := func(digest string) string { return from.Convert(digest, to) }
	for i := range p.Scenarios {
		p.Scenarios[i].MapDigests(convert)
	}
	for file := range p.Sources.Keyed {
		p.Sources.Files[file] = convert(p.Sources.Files[file])
	}
	p.Basis.MapDigests(convert)
	p.Key, p.Settings = to.ID, convert(p.Settings)
}
