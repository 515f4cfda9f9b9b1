package cli

import (
	"github.com/bddup/bddup/trace/godog"
	"github.com/bddup/bddup/trace/js"
	"github.com/bddup/bddup/trace/jvm"
	"github.com/bddup/bddup/trace/python"
	"github.com/bddup/bddup/trace/runner"
)

// runners are those that bddup has. A project with suites of several is taken for the
// first one's, unless the command or the files at its top say otherwise.
var runners = runner.Set{
	godog.Runner,
	jvm.Runner,
	js.Runner,
	python.Behave,
	python.PytestBDD,
}
