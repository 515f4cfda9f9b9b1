package build

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// Survey is what Prepare works from.
type Survey struct {
	// Godog is its version, which is empty if no suite needs it.
	Godog string
	// Suites are the folders of the packages whose tests run godog.
	Suites []string
	// Errors are those of the code that the suites are built from, and Builds
	// says that some suite has none.
	Errors []string
	Builds bool
	// Packages have the roles of their files set.
	Packages []*instrument.Package
}

// Inspect loads a project and assigns the roles as Prepare does.
func Inspect(ctx context.Context, r Request) (*Survey, error) {
	t, err := findToolchain(ctx, r)
	if err != nil {
		return nil, err
	}
	p, err := loadProject(ctx, t, r)
	if err != nil {
		return nil, err
	}
	if err := p.compile(ctx, t); err != nil {
		return nil, err
	}
	s := &Survey{Suites: p.suites}
	if p.godog != nil && p.godog.Module != nil {
		s.Godog = p.godog.Module.Version
		if other := p.godog.Module.Replace; other != nil && other.Version != "" {
			s.Godog = other.Version
		}
	}
	for _, suite := range p.all {
		if !suite.isTestMain() || !slices.Contains(p.suites, suite.Dir) {
			continue
		}
		builds := true
		for _, pkg := range p.needed {
			if pkg.Error != nil && (pkg.ImportPath == suite.ImportPath || slices.Contains(suite.Deps, pkg.ImportPath)) {
				s.Errors, builds = append(s.Errors, strings.TrimSpace(pkg.Error.Err)), false
			}
		}
		s.Builds = s.Builds || builds
	}
	s.Errors = slices.Compact(slices.Sorted(slices.Values(s.Errors)))
	code, err := p.checkCompiled(r.Root)
	if err != nil {
		return nil, err
	}
	s.Packages, r.Strict = code.packages, false // Prepare reports a pattern that matches nothing
	return s, assignRoles(s.Packages, p, r)
}

// WouldEdit reports whether -mod=mod would have the go command change go.mod or go.sum.
func WouldEdit(ctx context.Context, r Request) bool {
	t, err := findToolchain(ctx, r)
	allowsEdits := func(flag string) bool { return strings.HasSuffix(flag, "-mod=mod") }
	if err != nil || !slices.ContainsFunc(append(strings.Fields(t.GOFLAGS), r.Flags...), allowsEdits) {
		return false
	}
	args := slices.Concat([]string{"list"}, r.Flags, []string{"-mod=readonly", "-test", "-deps", "./..."})
	_, err = t.run(ctx, args...)
	return err != nil && regexp.MustCompile(`go\.mod|go\.sum|-mod=readonly`).MatchString(err.Error())
}
