//go:build unix

package e2e_test

import (
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bddup/bddup/internal/testkit/pythontest"
)

// venv sets VENV to the folder of a virtual environment of scripts/python-tools.
func venv(ts *testscript.TestScript, args []string) {
	folder, err := pythontest.Environment(args[0])
	ts.Check(err)
	ts.Setenv("VENV", folder)
}
