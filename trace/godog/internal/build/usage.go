package build

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// Only the standard library may import testlog, so this cannot be part of package probe itself.
const startUsage = `package probe

import (
	"bddupnet"
	"internal/testlog"
)

func init() {
	if usage = NewUsageLog(); usage != nil {
		testlog.SetLogger(usage)
		bddupnet.Listens, bddupnet.Reaches = usage.Listens, usage.Reaches
	}
}
`

// Like net/http, package net imports only a package of hooks.
const (
	netPath  = "bddupnet"
	netHooks = "package bddupnet\n\nvar Listens, Reaches = func(address any) {}, func(address any) {}\n"
)

var netPlaces = []struct{ file, after, hook string }{
	{"sock_posix.go", `\nfunc \(fd \*netFD\) listenStream\(.*\{`, "defer func() { bddupnet.Listens(fd.laddr) }();"},
	{"dial.go", `\nfunc \(sd \*sysDialer\) dialSingle\(.*, ra Addr\).*\{`, "bddupnet.Reaches(ra);"},
	{"net.go", `\nfunc \(c \*conn\) Write\(.*\{`, "if c.ok() && c.fd.isConnected { bddupnet.Reaches(c.fd.raddr) };"},
}

// hookNet has package net tell whom the suite talks to. Without all of its hooks, no usage is known.
func hookNet(files map[string][]byte, src string) bool {
	files[filepath.Join(src, netPath, "hooks.go")] = []byte(netHooks)
	for _, h := range netPlaces {
		path := filepath.Join(src, "net", h.file)
		source, _ := os.ReadFile(path) // nothing then matches
		source = insertAfter(source, packageClause, `; import "`+netPath+`"`)
		if source = insertAfter(source, regexp.MustCompile(h.after), h.hook); source == nil {
			return false
		}
		files[path] = source
	}
	return true
}

// hookUsage has the probe tell what each scenario uses.
func hookUsage(files map[string][]byte, goroot string) {
	if src := filepath.Join(goroot, "src"); hookNet(files, src) {
		files[filepath.Join(src, instrument.ProbePath, "start_usage.go")] = []byte(startUsage)
	}
}

// noteBuild describes all that goes into the build.
func (o *Overlay) noteBuild(t *toolchain, p *project, packages []*instrument.Package) {
	o.Outlines = map[string]trace.Outline{}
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
