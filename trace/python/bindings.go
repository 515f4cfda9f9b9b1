package python

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace/runner"
)

var (
	scenarioCall = regexp.MustCompile(`^@(?:pytest_bdd\.)?scenario\(\s*(?:feature_name\s*=\s*)?((?:` + shortString +
		`|\([^()]*\)|[^,()"'])+?)\s*,\s*(?:scenario_name\s*=\s*)?(` + literal + `)\s*(?:,(?s:.*))?\)$`)
	scenariosCall = regexp.MustCompile(`^(?:pytest_bdd\.)?scenarios\((?s:(.*))\)$`)
	oneArgument   = regexp.MustCompile(`^\s*(?:` + literal + `|\w+)\s*(?:,\s*(?:\w+\s*=(?s:.*))?)?$`)
	stepCall      = regexp.MustCompile(`^@(?:pytest_bdd\.)?(?:given|when|then|step)\(`)
	assignment    = regexp.MustCompile(`^(\w+)\s*(?::[^=]*)?=\s*((?s:.*))`)
	function      = regexp.MustCompile(`^def ([\pL\pN_]+)(\((?s:.*)\)(?:\s*->\s*None)?\s*:)\s*((?s:.*))`)
	noCode        = regexp.MustCompile(`^(?:pass|\.\.\.|"""[^"]*(?:""?[^"]+)*"""|'''[^']*'''|` + shortString + `)?$`)
	identifier    = regexp.MustCompile(`[\pL\pN_]+`)
)

// A module is a file that may bind scenarios.
type module struct {
	*runner.Bindings
	name, source string
	// features are the project's feature files, and titled those that have each title.
	features []string
	titled   map[string][]string
	// constants has the expression that each global was given, and words counts the file's names.
	constants map[string]string
	words     map[string]int
}

// bindings finds the uses of pytest-bdd's scenario and scenarios. A title in any other string
// counts too, since helpers and loops pass titles on.
func bindings(features *gherkin.Project) *runner.Bindings {
	p := project{features.Dir()}
	if !p.imports("pytest_bdd") {
		return nil
	}
	all, _ := features.Load() // what cannot be read is not edited either
	m := module{titled: map[string][]string{}, Bindings: &runner.Bindings{
		Titles: map[runner.Title][]runner.Binding{}, Files: map[string][]runner.Binding{}, ByTitle: true,
	}}
	for _, s := range all.Scenarios {
		m.features, m.titled[s.Heading] = addOnce(m.features, s.File), addOnce(m.titled[s.Heading], s.File)
	}
	for m.name = range p.sources() {
		if m.source = string(p.read(m.name)); strings.Contains(m.source, "scenario") {
			m.read()
		}
	}
	return m.Bindings
}

// addOnce relies on equal files coming together.
func addOnce(files []string, file string) []string {
	if len(files) > 0 && files[len(files)-1] == file {
		return files
	}
	return append(files, file)
}

func (m module) read() {
	m.constants, m.words = map[string]string{}, map[string]int{}
	statements := statementsOf(m.source)
	for _, s := range statements {
		if set := assignment.FindStringSubmatch(s[0].code); set != nil {
			m.constants[set[1]] = set[2]
		}
		for _, l := range s {
			for _, word := range identifier.FindAllString(anyString.ReplaceAllString(l.code, " "), -1) {
				m.words[word]++
			}
		}
	}
	for _, s := range statements {
		for i, l := range s {
			switch {
			case scenarioCall.MatchString(l.code):
				m.addTitle(s, i)
			case scenariosCall.MatchString(l.code):
				m.addFiles(l)
			case !stepCall.MatchString(l.code) && !noCode.MatchString(l.code):
				m.addMentions(l)
			}
		}
	}
}

func (m module) addMentions(l line) {
	for _, text := range anyString.FindAllString(l.code, -1) {
		if title := valueOf(text); title != "" {
			m.bind(m.titled[title], title, runner.Binding{File: m.name, Line: l.number})
		}
	}
}

func (m module) bind(files []string, title string, b runner.Binding) {
	for _, file := range files {
		key := runner.Title{File: file, Heading: title}
		m.Titles[key] = append(m.Titles[key], b)
	}
}

// expression returns one that names a feature file, with a constant written out.
func (m module) expression(text string) string {
	if value, ok := m.constants[strings.TrimSpace(text)]; ok {
		return value
	}
	return text
}

// spelt returns the strings in an expression that are paths of feature files.
func spelt(expression string) []string {
	return slices.DeleteFunc(anyString.FindAllString(expression, -1), func(text string) bool {
		return !gherkin.IsFeature(valueOf(text))
	})
}

// meant returns those of some files that a path may mean. It starts at the module, or at a folder that
// is set elsewhere.
func (m module) meant(files []string, literal string) []string {
	name := path.Clean(valueOf(literal))
	if beside := path.Join(path.Dir(m.name), name); slices.Contains(m.features, beside) {
		name = beside
		return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return file != name })
	}
	name = "/" + strings.TrimLeft(name[strings.LastIndex(name, "../")+1:], "./")
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !strings.HasSuffix("/"+file, name) })
}

// beside returns a literal for a file in the folder of the one that another literal names.
func beside(literal, file string) string {
	folder, _ := path.Split(valueOf(literal))
	return strconv.Quote(folder + path.Base(file))
}

// addFiles takes a call of scenarios. One that names a folder needs no care.
func (m module) addFiles(l line) {
	written := scenariosCall.FindStringSubmatch(l.code)[1]
	arguments := m.expression(written)
	paths := spelt(arguments)
	for _, literal := range paths {
		files := m.meant(m.features, literal)
		b := runner.Binding{File: m.name, Line: l.number}
		if !l.indented {
			b.Text = m.source[l.start:l.end]
			b.Bare = len(files) == 1 && len(paths) == 1 && oneArgument.MatchString(written) &&
				strings.TrimSpace(b.Text) == l.code && strings.Count(m.source, l.code) == 1
			last := paths[len(paths)-1]
			all := arguments[strings.Index(arguments, paths[0]) : strings.LastIndex(arguments, last)+len(last)]
			b.Like = func(feature, _ string) string {
				one := strings.Replace(arguments, all, beside(literal, feature), 1)
				return m.withLineEnds(strings.TrimSuffix(l.code, written+")") + one + ")\n")
			}
		}
		for _, file := range files {
			m.Files[file] = append(m.Files[file], b)
		}
	}
}

// addTitle takes the decorator in a line of a statement.
func (m module) addTitle(s statement, decorator int) {
	code := s[decorator].code
	at := scenarioCall.FindStringSubmatchIndex(code)
	expression, title := m.expression(code[at[2]:at[3]]), valueOf(code[at[4]:at[5]])
	files, paths := m.titled[title], spelt(expression)
	if len(paths) == 1 {
		files = m.meant(files, paths[0])
	}
	b := runner.Binding{File: m.name, Line: s[decorator].number}
	t, ok := m.testOf(s, decorator)
	if ok && len(files) == 1 {
		b.Text, b.Bare = t.text, t.bare
		b.Form = m.name + "\n" + strings.Join(strings.Fields(t.write(code[at[5]:], "")), "")
		b.Like = func(feature, title string) string {
			first := code[at[2]:at[3]]
			if feature != files[0] && len(paths) != 1 {
				return ""
			} else if feature != files[0] {
				first = strings.Replace(expression, paths[0], beside(paths[0], feature), 1)
			}
			call := code[:at[2]] + first + code[at[3]:at[4]] + strconv.Quote(title) + code[at[5]:]
			return m.withLineEnds(t.write(call, m.newName(feature, title)))
		}
	}
	m.bind(files, title, b)
}

// A test is a function at the top of a module that binds one scenario.
type test struct {
	text string
	bare bool
	// above and below are its other decorators, and rest what follows its name.
	above, below, rest string
}

func (t test) write(decorator, name string) string {
	return t.above + decorator + "\n" + t.below + "def " + name + t.rest + "\n    pass\n"
}

func (m module) testOf(s statement, decorator int) (t test, ok bool) {
	header := slices.IndexFunc(s, func(l line) bool { return l.code[0] != '@' })
	if header < decorator {
		return t, false
	}
	parts := function.FindStringSubmatch(s[header].code)
	if parts == nil {
		return t, false
	}
	for i, l := range s[:header] {
		switch {
		case i == decorator:
		case strings.Contains(l.code, "scenario("):
			return t, false
		case i < decorator:
			t.above += l.code + "\n"
		default:
			t.below += l.code + "\n"
		}
	}
	end := s[len(s)-1].end
	t.text, t.rest = m.source[s[0].start:end], parts[2]
	// A comment may be all that there is of a body yet.
	next := strings.TrimLeft(m.source[end:], " \t\r\n")
	hasComment := slices.ContainsFunc(lexeme.FindAllString(t.text, -1), isComment) ||
		isComment(next) && !strings.HasSuffix(m.source[:len(m.source)-len(next)], "\n")
	t.bare = !hasComment && m.words[parts[1]] == 1 && noCode.MatchString(parts[3]) &&
		!slices.ContainsFunc(s[header+1:], func(l line) bool { return !noCode.MatchString(l.code) })
	return t, true
}

func isComment(text string) bool { return strings.HasPrefix(text, "#") }

// newName returns a name for a test that the module does not have.
func (m module) newName(feature, title string) string {
	words := identifier.FindAllString(strings.TrimSuffix(path.Base(feature), ".feature")+" "+title, -1)
	name := "test_" + strings.ToLower(strings.Join(words, "_"))
	for m.words[name] > 0 {
		name += "_"
	}
	return name
}

func (m module) withLineEnds(text string) string {
	if !strings.Contains(m.source, "\r\n") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}
