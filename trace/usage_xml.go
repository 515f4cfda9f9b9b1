package trace

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

func (x *writer) basis(b *Basis) {
	if b.Toolchain+b.Environment == "" && len(b.Outlines) == 0 && !b.Between.Known {
		return
	}
	x.tag("<basis", ">\n", "toolchain", b.Toolchain, "environment", b.Environment, "others", b.Others)
	for _, path := range slices.Sorted(maps.Keys(b.Outlines)) {
		o := b.Outlines[path]
		x.tag(" <outline", ">\n", "path", path, "rest", o.Rest, "glue", flag(o.Glue))
		for _, body := range o.Bodies {
			x.tag("  <body", "/>\n", "id", strconv.Itoa(body.ID), "from", strconv.Itoa(body.From),
				"to", strconv.Itoa(body.To), "digest", body.Digest, "reads", strings.Join(body.Reads, " "),
				"changes", strings.Join(body.Changes, " "), "resets", strings.Join(body.Resets, " "),
				"builds", flag(body.Builds))
		}
		x.text(" </outline>\n")
	}
	for _, path := range slices.Sorted(maps.Keys(b.Files)) {
		x.tag(" <file", "/>\n", "path", path, "digest", b.Files[path])
	}
	for _, name := range slices.Sorted(maps.Keys(b.Variables)) {
		x.tag(" <variable", "/>\n", "name", name, "digest", b.Variables[name])
	}
	x.usage(" <between", b.Between)
	x.text("</basis>\n")
}

// No path holds a NUL.
const pathSeparator = "\x00"

func (x *writer) usage(open string, u Usage) {
	if u.Known {
		x.tag(open, "/>\n", "entered", x.numbers(u.Entered), "files", strings.Join(u.Files, pathSeparator),
			"variables", strings.Join(u.Variables, " "), "opaque", flag(u.Opaque))
	}
}

func (x *writer) numbers(list []int) string {
	x.ids = x.ids[:0]
	for _, n := range list {
		x.ids = append(strconv.AppendInt(x.ids, int64(n), 10), ' ')
	}
	return strings.TrimSuffix(string(x.ids), " ")
}

// basisPart reads an element that tells what a run has used.
func (x *reader) basisPart(e element) {
	b := &x.set.Basis
	switch e {
	case basisElement:
		b.Toolchain, b.Environment, b.Others = x.attr("toolchain"), x.attr("environment"), x.attr("others")
	case outlineElement:
		x.outline = x.attr("path")
		put(&b.Outlines, x.outline, Outline{Rest: x.attr("rest"), Glue: len(x.value("glue")) > 0})
	case bodyElement:
		o := b.Outlines[x.outline]
		o.Bodies = append(o.Bodies, Body{
			ID: x.number("id"), From: x.number("from"), To: x.number("to"), Digest: x.attr("digest"),
			Reads: x.names("reads"), Changes: x.names("changes"), Resets: x.names("resets"),
			Builds: len(x.value("builds")) > 0,
		})
		b.Outlines[x.outline] = o
	case fileElement:
		put(&b.Files, x.attr("path"), x.attr("digest"))
	case variableElement:
		put(&b.Variables, x.attr("name"), x.attr("digest"))
	case betweenElement:
		b.Between = x.usage()
	case usedElement:
		last(x.set.Scenarios).Used = x.usage()
	}
}

func put[T any](m *map[string]T, key string, value T) {
	if *m == nil {
		*m = map[string]T{}
	}
	(*m)[key] = value
}

func (x *reader) names(attribute string) []string {
	return words(x, &x.nameLists, attribute, func(name string) string { return name })
}

func (x *reader) usage() Usage {
	u := Usage{Known: true, Opaque: len(x.value("opaque")) > 0, Variables: x.names("variables")}
	u.Entered = words(x, &x.entered, "entered", func(id string) int { return x.count("entered", id) })
	if files := x.attr("files"); files != "" {
		u.Files = keep(x, strings.Split(files, pathSeparator))
	}
	return u
}
