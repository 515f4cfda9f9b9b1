package glue

import (
	"path/filepath"
	"strings"

	"github.com/bddup/bddup/internal/sys/buildtags"
)

// BuildFlags returns the flags with which the go command compiles the glue of the project in dir.
func (x *Index) BuildFlags(dir string, command []string) []string {
	var paths []string
	for _, d := range x.Definitions {
		if path := filepath.Join(dir, d.File); len(paths) == 0 || paths[len(paths)-1] != path {
			paths = append(paths, path)
		}
	}
	// Of two -tags, the later counts.
	if tags := buildtags.Needed(paths); len(tags) > 0 {
		return append([]string{"-tags=" + strings.Join(tags, ",")}, buildFlags(command)...)
	}
	return buildFlags(command)
}
