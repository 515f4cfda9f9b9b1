package clone

import "fmt"

// Fragment is a function, a block or a sequence of statements.
type Fragment struct {
	File  string `json:"file"` // as reached from the path that was given, with forward slashes
	Start int    `json:"start"`
	End   int    `json:"end"`
	Name  string `json:"name,omitempty"` // of the declared function that is or holds it
}

func (f Fragment) String() string { return fmt.Sprintf("%s:%d-%d", f.File, f.Start, f.End) }

// Lines counts the fragment's lines as written.
func (f Fragment) Lines() int { return f.End - f.Start + 1 }

// Pair is two fragments that are clones, in order of place.
type Pair struct {
	// Type is 1 if they differ only in layout and comments, 2 if also in names and literals, and else 3.
	Type       int      `json:"type"`
	Similarity float64  `json:"similarity"`
	A          Fragment `json:"a"`
	B          Fragment `json:"b"`
}

// Class is the fragments that pairs link, directly or not, with the highest
// type and the lowest similarity of those pairs.
type Class struct {
	Type       int        `json:"type"`
	Similarity float64    `json:"similarity"`
	Fragments  []Fragment `json:"fragments"`
	// Crowded is set if it has so many pairs that only the closest are listed.
	Crowded bool `json:"crowded,omitempty"`
}

// Unparsed is a file of which some or all was not compared.
type Unparsed struct {
	File      string `json:"file"`
	Line      int    `json:"line,omitempty"` // of the first syntax error; 0 if the whole file was refused
	Fragments int    `json:"fragments"`      // left out for a syntax error, at least
	Reason    string `json:"reason"`
}

// Result is the same from run to run. Its JSON names are a contract.
type Result struct {
	Variant     string  `json:"variant"`
	Granularity string  `json:"granularity"`
	Threshold   float64 `json:"threshold"`
	Files       int     `json:"files"`
	Fragments   int     `json:"fragments"` // that were compared
	// UnparsedFiles counts the files refused whole, and UnparsedFragments what the others lost.
	UnparsedFiles     int        `json:"unparsedFiles"`
	UnparsedFragments int        `json:"unparsedFragments"`
	Pairs             []Pair     `json:"pairs"`   // by place
	Classes           []Class    `json:"classes"` // those that repeat most lines first
	Unparsed          []Unparsed `json:"unparsed"`
}

// Repeated counts the lines of all fragments but the longest.
func (c Class) Repeated() int {
	total, longest := 0, 0
	for _, f := range c.Fragments {
		total, longest = total+f.Lines(), max(longest, f.Lines())
	}
	return total - longest
}
