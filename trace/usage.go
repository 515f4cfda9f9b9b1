package trace

import (
	"cmp"
	"slices"
)

// Usage is what a stretch of a run has used, and so what an edit must touch to affect it.
type Usage struct {
	// Known is false if it may have used anything.
	Known bool
	// Opaque is set if another program took part, which may have used anything besides.
	Opaque bool
	// Entered has the ids of the function bodies that ran.
	Entered []int
	// Files are the files and folders that it opened or looked for, from the project's folder.
	Files []string
	// Variables are the names of the environment variables that it read. They are sealed like digests.
	Variables []string
}

// Union returns what either has used, sorted.
func (u Usage) Union(other Usage) Usage {
	if !u.Known || !other.Known {
		return Usage{}
	}
	return Usage{
		Known: true, Opaque: u.Opaque || other.Opaque, Entered: Union(u.Entered, other.Entered),
		Files: Union(u.Files, other.Files), Variables: Union(u.Variables, other.Variables),
	}
}

// Union returns a new, sorted list of what either has.
func Union[T cmp.Ordered](a, b []T) []T {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Clip(slices.Compact(all))
}

// Basis is the state of all that the usages of a set refer to.
type Basis struct {
	// Toolchain is a digest of the compiler and the libraries, if the runner knows them.
	Toolchain string
	// Outlines are by the paths that branches have.
	Outlines map[string]Outline
	// Between is what ran before and between the scenarios.
	Between Usage
	// Files and Variables have a digest of each one that was used. It is empty for a file
	// that the run wrote, and for a variable that was not set.
	Files, Variables map[string]string
	// Environment and Others are digests of the machine's settings and of the files that are no sources.
	// Only traces in the cache have them.
	Environment, Others string
}

// Outline parts a source file into its functions, and the rest. An edit of a
// function can affect only the runs that enter it. Any other edit can affect all.
type Outline struct {
	// Rest is a digest of the file without the bodies. It is empty if nothing else in the file has an effect.
	Rest   string
	Glue   bool
	Bodies []Body
}

// Objects starts the name of a variable that stands for objects or files, which only may outlive a scenario.
const Objects = "objects:"

// Body is that of a function.
type Body struct {
	// ID is what the probe sends in "entered". It outlasts edits of any body, and several may share one.
	ID int
	// From and To are its first and last line.
	From, To int
	// Digest is the same only if the text is, so that the lines of its branches move with From.
	Digest string
	// Reads, Changes and Resets name variables that outlive a scenario: those that it only reads, those
	// that it may change, and those that it overwrites before it looks at them.
	Reads, Changes, Resets []string
	// Builds is set for glue that makes objects. If it runs between scenarios, they may share those.
	Builds bool
}
