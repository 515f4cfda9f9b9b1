package equiv

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/review"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/input"
)

const (
	accepted = "accepted"
	rejected = "rejected"
)

// Reviews are a person's answers on pairs. An answer follows its two functions when
// they move, and lapses when the text of either changes.
type Reviews struct {
	Version int               `json:"version"`
	Pairs   map[string]answer `json:"pairs"`
	path    string
}

type answer struct {
	Names  string `json:"names"`
	Review string `json:"review"`
}

var reviewsFormat = input.Format{
	Name: "file of reviews", Version: version, MaxBytes: 64 << 20, Remedy: "repair it, or name another file",
}

// Check implements input.Document.
func (r *Reviews) Check() error {
	if r.Pairs == nil {
		return errors.New("it has no pairs")
	}
	for _, key := range slices.Sorted(maps.Keys(r.Pairs)) {
		if review := r.Pairs[key].Review; review != accepted && review != rejected {
			return fmt.Errorf("the review of %.80q is neither %s nor %s", key, accepted, rejected)
		}
	}
	return nil
}

// OpenReviews loads a file of reviews, which need not exist yet.
func OpenReviews(path string) (*Reviews, error) {
	r := &Reviews{path: path}
	if err := reviewsFormat.Read(path, r); errors.Is(err, fs.ErrNotExist) {
		return &Reviews{version, map[string]answer{}, path}, nil
	} else if err != nil {
		return nil, err
	}
	return r, nil
}

func (p Pair) reviewKey() string {
	return cache.Key(min(p.a.Source, p.b.Source), max(p.a.Source, p.b.Source))
}

// Apply marks the pairs that have been reviewed.
func (r *Reviews) Apply(result *Result) {
	for i, p := range result.Pairs {
		if p.Verdict != Different {
			result.Pairs[i].Review = r.Pairs[p.reviewKey()].Review
		}
	}
}

// Queue asks about the pairs that no run told apart and nobody has reviewed.
func (r *Reviews) Queue(result *Result) review.Queue {
	var open []*Pair
	for i, p := range result.Pairs {
		if p.Verdict != Different && p.Review == "" {
			open = append(open, &result.Pairs[i])
		}
	}
	return review.Queue{
		Len: len(open), Question: "Do they have the same function?",
		Show: func(i int) string {
			p := open[i]
			return fmt.Sprintf("\nPair %d of %d, %s: %s\n", i+1, len(open), p.Verdict, inert.Text(p.Reason)) +
				review.Listing(where(p.A), p.A.Line, p.a.Source) + review.Listing(where(p.B), p.B.Line, p.b.Source)
		},
		Save: func(i int, yes bool) error {
			p := open[i]
			if p.Review = rejected; yes {
				p.Review = accepted
			}
			r.Pairs[p.reviewKey()] = answer{p.A.Name + ", " + p.B.Name, p.Review}
			return atomicfile.WriteBytes(r.path, []byte(inert.JSON(r)))
		},
	}
}
