package build

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/trace/godog/internal/instrument"
	"github.com/bddup/bddup/trace/runner"
)

// Only the standard library may import testlog, so this cannot be part of package probe itself.
const startUsage = `package probe

import "internal/testlog"

func init() {
	if usage = newUsageLog(); usage != nil {
		testlog.SetLogger(usage)
	}
}
`

// noteUsage has the probe tell what each scenario uses, and describes all else that goes into the build.
func (o *Overlay) noteUsage(files map[string][]byte, t *toolchain, p *project, packages []*instrument.Package) {
	files[filepath.Join(t.GOROOT, "src", instrument.ProbePath, "start_usage.go")] = []byte(startUsage)
	o.Outlines = map[string]runner.Outline{}
	for _, pkg := range packages {
		for _, f := range pkg.Files {
			o.Outlines[f.Path] = f.Outline
		}
	}
	var libraries []string
	for _, pkg := range p.needed {
		if m := pkg.Module; pkg.own() {
			for _, name := range pkg.EmbedFiles {
				path := filepath.Join(pkg.Dir, name)
				o.Embedded = append(o.Embedded, path, filepath.Dir(path))
			}
		} else if m != nil && !m.Main {
			if m.Replace != nil {
				m = m.Replace
			}
			libraries = append(libraries, m.Path+"@"+m.Version)
		}
	}
	slices.Sort(libraries)
	o.Toolchain = cache.Key(t.GOVERSION, t.GOFLAGS, t.GOOS, t.GOARCH, t.CGO, fmt.Sprint(slices.Compact(libraries)))
}
