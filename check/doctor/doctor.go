// Package doctor says what a check would find in a project and what it lacks.
// Nothing here runs a suite, so it cannot tell whether the scenarios pass.
package doctor

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/trace/record"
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

// Report lists the items in the order in which they were looked at.
type Report struct{ items []Item }

// Examiner is a runner that can say what it needs without running the suite.
type Examiner interface {
	// Examine may keep files in scratch, and only reads the project.
	Examine(ctx context.Context, o record.Options, scratch string, r *Report)
}

// Add appends items, but none twice.
func (r *Report) Add(items ...Item) {
	for _, item := range items {
		if !slices.ContainsFunc(r.items, func(old Item) bool {
			return old.Name == item.Name && old.Detail == item.Detail && slices.Equal(old.List, item.List)
		}) {
			r.items = append(r.items, item)
		}
	}
}

// Addf appends an item that has only a detail.
func (r *Report) Addf(name string, status Status, format string, args ...any) {
	r.Add(Item{Name: name, Status: status, Detail: fmt.Sprintf(format, args...)})
}

// Problems returns the names of the items that stop a check.
func (r *Report) Problems() []string {
	var names []string
	for _, item := range r.items {
		if item.Status == Problem && !slices.Contains(names, item.Name) {
			names = append(names, item.Name)
		}
	}
	return names
}

// WriteJSON writes the whole report.
func (r *Report) WriteJSON(w io.Writer) error {
	_, err := io.WriteString(w, inert.JSON(struct {
		Version int    `json:"version"`
		Ready   bool   `json:"ready"`
		Items   []Item `json:"items"`
	}{1, len(r.Problems()) == 0, r.items}))
	return err
}

// shortList is how much of a list the text shows unless all is asked for.
const shortList = 20

var styles = map[Status]term.Style{OK: term.Green, Warning: term.Yellow, Problem: term.Red}

// WriteText writes the report for people.
func (r *Report) WriteText(w io.Writer, colour, all bool) error {
	const layout = "%s  %-13s  %s\n"
	indent := "\n" + strings.Repeat(" ", 24)
	var b strings.Builder
	for _, item := range r.items {
		list := item.List
		if !all && len(list) > shortList {
			list = append(list[:shortList:shortList], fmt.Sprintf("and %d more, which --verbose shows", len(list)-shortList))
		}
		text := strings.ReplaceAll(term.CleanLines(item.Detail), "\n", indent)
		for _, entry := range list {
			text += indent + "  " + term.Clean(entry)
		}
		fmt.Fprintf(&b, layout, term.Paint(colour, styles[item.Status], fmt.Sprintf("%-7s", item.Status)), item.Name, text)
	}
	if len(r.Problems()) == 0 {
		b.WriteString("\nbddup check can run.\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}
