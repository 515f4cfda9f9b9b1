// Package jdk finds the JDK that a build tool would use, and unpacks bddup's Java programs for it.
package jdk

import (
	"os"
	"os/exec"
	"path/filepath"
)

// Bin returns the folder of javac and java: that of JAVA_HOME if it has a
// compiler, and otherwise the one on PATH. Links are resolved, so the rest of
// the JDK lies beside it.
func Bin() (string, error) {
	home := os.Getenv("JAVA_HOME")
	javac, err := exec.LookPath(filepath.Join(home, "bin", "javac"))
	if err != nil || home == "" {
		javac, err = exec.LookPath("javac")
	}
	if err == nil {
		javac, err = filepath.EvalSymlinks(javac)
	}
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Dir(javac))
}
