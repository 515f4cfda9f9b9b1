package probe

import (
	"reflect"
	"strings"
)

// idiom handles the calls by which glue builds text, reads replies and keeps state.
func (u *unit) idiom(c *call, values []reflect.Value) ([]*term, bool) {
	in := c.inputs
	one := func(t *term) ([]*term, bool) { return []*term{t, nilTerm}, true }
	if isSpelling(c) && c.symbolic() {
		return one(apply("message", in[len(in)-1]))
	}
	if added := written(c); added != nil && isTextBuffer(c.args[0].v) && c.symbolic() {
		u.observeBody(added, []reflect.Value{bufferText(c.args[0].v)})
		u.havoc(c.args[0], spell(in[0], added))
		return []*term{apply("len", added), nilTerm}, true
	}
	switch c.key() {
	case "context.WithValue":
		u.inContext[in[1].hash()] = c.args[2]
		if glueTypeNames[c.args[1].typ] {
			return one(in[0]) // production cannot name the key
		}
	case "context.Context.Value":
		if t := u.inContext[in[1].hash()]; t != nil && len(values) == 1 && (!t.v.IsValid() || printOf(t.v) == printOf(values[0]) || t.op == opConst) {
			return one(t)
		}
		if len(values) == 1 && !in[0].is(observed) {
			return one(u.discover(unbox(values[0])))
		}
	case "errors.Join":
		if len(values) == 1 && values[0].IsNil() && !c.node.Spread {
			var facts []*term
			for _, err := range c.args {
				facts = assertions(equal(err, nilTerm), true, facts)
			}
			return one(guarded(facts...))
		}
	case "errors.Is":
		return one(apply("errors.Is", cause(in[0]), in[1]))
	case "errors.As":
		if err := c.args[0]; err.op == opOutput && err.name == "failure" && c.args[1].v.IsValid() && c.args[1].v.Type().String() == "**exec.ExitError" {
			u.havoc(c.args[1], err)
			return one(not(succeeded(err)))
		}
	case "httptest.ResponseRecorder.Header":
		if isReply(in[0]) {
			return one(apply(opAt, in[0], fieldKey("Header")))
		}
	case "context.Background", "context.TODO":
		return one(apply("context"))
	case "strings.NewReader", "bytes.NewReader", "bytes.NewBuffer", "bytes.NewBufferString", "io.NopCloser", "ioutil.NopCloser",
		"json.NewDecoder", "httptest.ResponseRecorder.Result":
		if in[0].is(symbolic) {
			return one(in[0])
		}
	case "io.ReadAll", "ioutil.ReadAll", "bytes.Buffer.String", "bytes.Buffer.Bytes", "strings.Builder.String":
		if in[0].is(symbolic) {
			u.observeBody(in[0], values)
			return one(in[0])
		}
	case "json.Unmarshal", "json.Decoder.Decode":
		if len(in) == 2 && in[0].is(symbolic) {
			document := apply(opJSON, in[0]).plus(decoded)
			if u.havoc(c.args[1], document); c.method == "Decode" {
				u.havoc(c.args[0], apply("rest", in[0]))
			}
			return []*term{apply("malformed", document)}, true
		}
	case "strconv.Itoa", "fmt.Sprint":
		if len(in) == 1 && !c.node.Spread && c.symbolic() {
			return one(spell(in[0]))
		}
	case "strconv.FormatInt":
		if in[1].name == "10" && c.symbolic() {
			return one(spell(in[0]))
		}
	case "fmt.Sprintf":
		if t := format(in); t != nil && !c.node.Spread && c.symbolic() {
			return one(t)
		}
	case "filepath.Join", "path.Join":
		if t := joinPath(in, values); t != nil && c.symbolic() {
			return one(t)
		}
	case "bytes.Contains", "bytes.HasPrefix", "bytes.HasSuffix", "bytes.TrimSpace", "strings.Contains", "strings.HasPrefix", "strings.HasSuffix":
		return one(textFunction(c.method, in...))
	case "slices.Contains":
		return one(containing(in[0], in[1]))
	case "slices.ContainsFunc":
		if in[0].is(observed) && len(c.results) == 1 && mentions(c.results[0], in[0], map[*term]bool{}) {
			return one(some(c.results[0]))
		}
	case "bytes.Equal", "reflect.DeepEqual", "slices.Equal", "cmp.Equal", "assert.ObjectsAreEqual", "maps.Equal":
		if len(in) == 2 {
			return one(equal(in[0], in[1]))
		}
	case "exec.ExitError.ExitCode", "os.ProcessState.ExitCode":
		if e := u.processOf(in[0]); e != nil {
			return one(e.output("exit"))
		}
	case "os.Getenv", "os.LookupEnv", "os.Getwd":
		return u.setting(c, values), true
	case "os.Environ":
		return nil, true // its value stands for it
	}
	return nil, false
}

// setting returns what glue read of the process. In a Then step that may be
// production's doing; elsewhere it is configuration, and its value stands for it.
func (u *unit) setting(c *call, values []reflect.Value) []*term {
	var results []*term
	for i := 0; i < len(values) && u.segment.judges; i++ {
		results = append(results, apply(opPeek, apply(c.key(), append([]*term{count(i)}, c.inputs...)...), u.state()))
	}
	return results
}

// cause takes off what glue has wrapped around an error.
func cause(err *term) *term {
	if err.op != "fmt.Errorf" {
		return err
	}
	before, after, wraps := strings.Cut(strings.ReplaceAll(err.kids[0].name, "%%", ""), "%w")
	i := 1 + strings.Count(before, "%")
	if !wraps || strings.Contains(after, "%w") || strings.ContainsAny(before, "*[") || i >= len(err.kids) {
		return err
	}
	return cause(err.kids[i])
}

func textFunction(name string, args ...*term) *term {
	t := apply("strings." + name)
	for _, a := range args {
		t.kids, t.traits = append(t.kids, bare(a)), t.traits|a.traits&inherited
	}
	return t
}

// written returns the text that a call writes to its first operand, or nil.
func written(c *call) *term {
	in := c.inputs
	switch key := c.key(); {
	case len(in) < 2 || c.node.Spread:
	case key == "fmt.Fprintf":
		return format(in[1:])
	case len(in) > 2:
	case key == "fmt.Fprintln" && in[1].v.Kind() == reflect.String:
		return spell(in[1], word("\n"))
	case key == "fmt.Fprint" && in[1].v.Kind() == reflect.String, key == "io.WriteString", key == "io.Copy",
		c.node.Callee != nil && (c.method == "Write" || c.method == "WriteString" || c.method == "ReadFrom"):
		return in[1]
	}
	return nil
}

func isTextBuffer(v reflect.Value) bool {
	return pointsTo(v, "bytes", "Buffer") || pointsTo(v, "strings", "Builder")
}

func bufferText(v reflect.Value) reflect.Value {
	text, _ := unread(v)
	return reflect.ValueOf(text)
}

// format reads a Sprintf whose verbs are all plain as the text that it makes.
func format(in []*term) *term {
	if in[0].op != opConst {
		return nil
	}
	var parts []*term
	rest, args := in[0].name, in[1:]
	for {
		before, after, found := strings.Cut(rest, "%")
		if parts = append(parts, word(before)); !found {
			break
		}
		if len(args) == 0 || after == "" || !strings.Contains("sdv", after[:1]) || strings.Contains(args[0].typ, ".") ||
			after[0] != 's' && isBytes(args[0].v) {
			return nil
		}
		parts, rest, args = append(parts, args[0]), after[1:], args[1:]
	}
	if len(args) > 0 {
		return nil
	}
	return spell(parts...)
}

// joinPath reads a Join that had nothing to clean as the text that it makes.
func joinPath(in []*term, values []reflect.Value) *term {
	var parts []*term
	var texts []string
	for i, t := range in {
		if t.op == opConst && (t.name == "" || strings.Contains(t.name, "..")) || t.op == opRecord {
			return nil
		}
		if i > 0 {
			parts = append(parts, word("/"))
		}
		parts, texts = append(parts, t), append(texts, t.name)
	}
	if len(values) != 1 || strings.Contains(strings.Join(texts, "/"), "/./") {
		return nil
	}
	return spell(parts...)
}
