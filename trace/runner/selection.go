package runner

// Choice is a scenario or Examples row that the suite runs, and whether it is to run.
type Choice struct {
	// File is relative to the project, with forward slashes. Line is the row's, for an outline.
	File string
	Line int
	Name string
	// Suite and Dir are as in a trace. A scenario that two suites run is two choices.
	Suite, Dir string
	Keep       bool
}

// Selection makes a runner run only some scenarios, without bddup.
type Selection struct {
	// Files has the content of each file that the command reads, by its base name.
	Files map[string][]byte
	// Command stands in for Config.Command. It starts in the project's folder.
	Command []string
	// Shell is the same command for a POSIX shell. If it is empty, Command is quoted.
	Shell string
}

// Select writes down the kept scenarios in a form that a runner accepts. The choices are in the suite's
// order. The files will be in folder, which is relative to o.Dir or absolute. An error says why the runner
// has no such form for this suite.
//
// The form may be a guess: it is tried, and given up unless exactly those scenarios run.
type Select func(o Config, choices []Choice, folder string) (Selection, error)
