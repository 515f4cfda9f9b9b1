package probe

import "reflect"

// creation is a file that glue writes from its start. One call of WriteFile, or
// Create and any number of writes, make the same event.
type creation struct {
	path, content, mode *term
	handle              cell
	event               *event
}

// prepareFile reports whether a call creates a file, or adds to the one that
// the latest event created.
func (u *unit) prepareFile(c *call) bool {
	switch key, last := c.key(), u.created; {
	case u.open != nil:
	case key == "os.WriteFile", key == "ioutil.WriteFile":
		c.file = &creation{path: c.inputs[0], content: c.inputs[1], mode: c.inputs[2]}
	case key == "os.Create":
		c.file = &creation{path: c.inputs[0], content: word(""), mode: count(0o666)}
	case last != nil && len(c.args) > 1 && pointsTo(c.args[0].v, "os", "File") && referenceCell(c.args[0].v) == last.handle &&
		last.event.index == len(u.events)-1 && len(u.segment.Events) > 0 && written(c) != nil:
		u.events, u.segment.Events = u.events[:len(u.events)-1], u.segment.Events[:len(u.segment.Events)-1]
		c.file, last.content = last, spell(last.content, written(c))
	}
	return c.file != nil
}

func (u *unit) concludeFile(c *call, values []reflect.Value) []*term {
	file := c.file
	e := &event{Kind: "file", Name: "os.WriteFile", Effect: "unknown"}
	if path, ok := knownText(file.path); ok {
		e.Effect, e.Touches = "writes", []touch{{"file", spellInstance(instance(0, path)), true}}
	}
	file.event = u.record(e, file.path, bare(spell(file.content)), bare(file.mode))
	u.created, u.last = file, e
	results := make([]*term, len(values))
	for i, v := range values {
		switch {
		case pointsTo(v, "os", "File"):
			file.handle, results[i] = referenceCell(v), apply("file", file.path).plus(symbolic|observed)
		case isError(v) && !v.IsNil():
			results[i], u.created = e.output("err"), nil
		default:
			results[i] = constant(v)
		}
	}
	return results
}
