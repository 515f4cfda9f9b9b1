package runner

import (
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/words"
)

// Role is what tracing takes a piece of code for.
type Role string

// Production is the production code that --api leaves out.
const (
	API        Role = "api"
	Production Role = "production"
	Glue       Role = "glue"
)

// Unit is a file or class with its package.
type Unit struct {
	Package, Name string
	Role          Role
}

// Roles lists the packages of each role. One that has several roles is listed
// under each, with the units that have it.
func (c *Checklist) Roles(units []Unit) {
	members := map[Role]map[string][]string{API: {}, Production: {}, Glue: {}}
	sizes := map[string]int{}
	for _, u := range units {
		if !slices.Contains(members[u.Role][u.Package], u.Name) {
			members[u.Role][u.Package] = append(members[u.Role][u.Package], u.Name)
			sizes[u.Package]++
		}
	}
	for _, role := range []Role{API, Production, Glue} {
		item := Item{Name: string(role), Status: OK, Detail: words.Plural(len(members[role]), "package")}
		for _, pkg := range slices.Sorted(maps.Keys(members[role])) {
			if names := members[role][pkg]; len(names) < sizes[pkg] {
				pkg += " (" + strings.Join(slices.Sorted(slices.Values(names)), ", ") + ")"
			}
			item.List = append(item.List, pkg)
		}
		switch {
		case role == Production && len(item.List) == 0:
			continue
		case role == Production:
			item.Detail += " that --api leaves out"
		case role == API && len(item.List) == 0:
			item.Status = Warning
			item.Detail = "none of the project's code is public API; " +
				"unless the suite drives a program, a server or a library, name it with --api"
		}
		c.Add(item)
	}
}
