// Package bundled holds the libraries that the probes need, so that a release fetches nothing.
// Only a build with the tag "bundled" has any. packaging/bundle puts them into libraries/ before that build.
package bundled

import (
	"io/fs"
	"os"
)

// Has reports whether this build carries a library.
func Has(library string) bool {
	_, err := fs.Stat(libraries, "libraries/"+library)
	return err == nil
}

// Copy writes the files of a library into dir.
func Copy(library, dir string) error {
	files, err := fs.Sub(libraries, "libraries/"+library)
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}
