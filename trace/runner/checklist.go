package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/tree"
)

// Status says whether a check can run with what was found.
type Status string

// Only a Problem stops a check.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Problem Status = "problem"
)

// Item is one thing that was looked at. Unless it is OK, Detail says what to do.
type Item struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	// Version is that of a program or library, if it is known.
	Version string   `json:"version,omitempty"`
	List    []string `json:"list,omitempty"`
}

// Checklist is what bddup doctor shows, with the items in the order in which they were looked at.
type Checklist struct{ Items []Item }

// Add appends items, but none twice.
func (c *Checklist) Add(items ...Item) {
	for _, item := range items {
		if !slices.ContainsFunc(c.Items, func(old Item) bool {
			return old.Name == item.Name && old.Detail == item.Detail && slices.Equal(old.List, item.List)
		}) {
			c.Items = append(c.Items, item)
		}
	}
}

// Addf appends an item that has only a detail.
func (c *Checklist) Addf(name string, status Status, format string, args ...any) {
	c.Add(Item{Name: name, Status: status, Detail: fmt.Sprintf(format, args...)})
}

// Problems returns the names of the items that stop a check.
func (c *Checklist) Problems() []string {
	var names []string
	for _, item := range c.Items {
		if item.Status == Problem && !slices.Contains(names, item.Name) {
			names = append(names, item.Name)
		}
	}
	return names
}

// versionLine matches a number after a word or two.
var versionLine = regexp.MustCompile(`(?m)^(?:[A-Za-z]+ ){1,2}(?:[a-z]{1,2}|")?(\d[\w.+-]*)`)

var colours = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Program asks a program for its version, in dir.
func Program(ctx context.Context, name, program, dir string, args ...string) (Item, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return Item{}, fmt.Errorf("%s is not on PATH", program)
	}
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		said := strings.TrimSpace(string(out[max(0, len(out)-1000):]))
		return Item{}, fmt.Errorf("%s does not start (%s)", path, cmp.Or(said, err.Error()))
	}
	item := Item{Name: name, Status: OK}
	if m := versionLine.FindSubmatch(colours.ReplaceAll(out, nil)); m != nil {
		item.Version = string(m[1])
	}
	item.Detail = fmt.Sprintf("%s (%s)", cmp.Or(item.Version, "unknown version"), path)
	return item, nil
}

// Command adds a test command that would run in dir, for the project in root.
func (c *Checklist) Command(args []string, dir, root string) {
	program := args[0]
	if !filepath.IsAbs(program) && filepath.Base(program) != program {
		program = filepath.Join(dir, program)
	}
	if _, err := exec.LookPath(program); err != nil {
		c.Addf("command", Problem, "cannot run %s: %v; "+
			"install it, make it executable, or give another command after --", args[0], errors.Unwrap(err))
		return
	}
	detail := inert.Shell(args...)
	if dir != root {
		detail += " (in " + Relative(root, dir) + ")"
	}
	c.Addf("command", OK, "%s", detail)
}

// Relative spells a path as a command in root would.
func Relative(root, path string) string {
	rel := tree.Relative(root, path)
	if rel != "." && filepath.IsLocal(rel) {
		return "./" + rel
	}
	return rel
}
