package record

import (
	"crypto/sha256"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/wire"
)

// Probes send requests as they are. This file takes the values out, in one way for all
// runners, so that requests which differ only in data are equal.

const (
	hole = "{}"
	// maxRoute and maxWord are in bytes.
	maxRoute = 200
	maxWord  = 40
	// maxNesting bounds the key paths of a body.
	maxNesting = 16
)

// A word is in one case or in camel case. Letters in any other mix are likely a token.
const plainWord = `(\p{Lu}?\p{Ll}+(\p{Lu}\p{Ll}+)*\p{Lu}{0,4}|\p{Lu}+|\p{Lo}+)`

var (
	plainWords = regexp.MustCompile(`^[_.$@]?` + plainWord + `([-_.:[\]]+` + plainWord + `)*[[\]]*$`)
	// The headings of HTML look like versions.
	version    = regexp.MustCompile(`^([vV]\d{1,2}(\.\d{1,2})*((alpha|beta)\d?)?|h[1-6])$`)
	token      = regexp.MustCompile(`[\pL\pN]+`)
	quotedText = regexp.MustCompile(`"([^"]*)"(\s*:)?|\B'([^']*)'\B`)
	formBody   = regexp.MustCompile(`^[\w.%[\]-]+=[^&\s]*(&[^&\s]*)*$`)
	partName   = regexp.MustCompile(`(?im)^content-disposition: *form-data; *name="([^"]*)"`)
)

// reducer gives the steps of executions their requests.
type reducer struct {
	files *redactor
	// words is asked only if a suite sends requests.
	words func() vocabulary
	// secrets are the values of the environment, in lower case.
	secrets []string
	// lines has the lines of the feature files.
	lines map[string][]string
}

func newReducer(files *redactor, words func() vocabulary) *reducer {
	r := &reducer{files: files, words: sync.OnceValue(words), lines: map[string][]string{}}
	for _, variable := range seal.Variables() {
		value := strings.ToLower(variable[0])
		r.secrets = append(r.secrets, value)
		if u, err := url.Parse(value); err == nil && u.Host != "" && strings.Trim(u.Path, "/") != "" {
			r.secrets = append(r.secrets, u.Path) // a route lacks the host
		}
	}
	return r
}

// addRequests reduces what was sent in each step. A value counts from the step that gives
// it, so that a Then which names "orders" does not change the route of the When.
func (r *reducer) addRequests(s *trace.Scenario, sent []*wire.Step) {
	if !slices.ContainsFunc(sent, func(step *wire.Step) bool { return len(step.Requests) > 0 }) {
		return
	}
	m := mask{words: r.words(), secrets: r.secrets, values: map[string]bool{}}
	m.add(r.examplesRow(s)...)
	written := r.files.scenarios(s.File)[s.Line]
	for i := range s.Steps {
		step := &s.Steps[i]
		m.addQuoted(sent[i].Text)
		m.addArgument(written, step.Line)
		for _, raw := range sent[i].Requests[:min(len(sent[i].Requests), wire.MaxRequests)] {
			step.Requests = append(step.Requests, m.reduce(raw))
		}
	}
}

func (r *reducer) examplesRow(s *trace.Scenario) []string {
	lines, known := r.lines[s.File]
	if !known {
		content, _ := os.ReadFile(filepath.Join(r.files.root, s.File)) // a feature may have no file
		lines = strings.Split(string(content), "\n")
		r.lines[s.File] = lines
	}
	if s.Line > len(lines) || !strings.HasPrefix(strings.TrimSpace(lines[s.Line-1]), "|") {
		return nil
	}
	return strings.Split(lines[s.Line-1], "|")
}

// mask tells data from structure. It holds all text in lower case.
type mask struct {
	words   vocabulary
	secrets []string
	// values are those that the scenario has given so far.
	values map[string]bool
}

func (m mask) add(values ...string) {
	for _, value := range values {
		if value = strings.ToLower(strings.Trim(value, " \t\r\"'")); value != "" {
			m.values[value] = true
		}
	}
}

func (m mask) addQuoted(text string) {
	for _, match := range quotedText.FindAllStringSubmatch(text, -1) {
		if isKey := match[2] != "" && !strings.HasSuffix(text, match[0]); !isKey {
			m.add(match[1], match[3])
		}
	}
}

func (m mask) addArgument(written *gherkin.Scenario, line int) {
	if written == nil {
		return
	}
	for _, step := range written.Steps {
		if step.Line != line {
			continue
		}
		if m.add(slices.Concat(step.Table...)...); step.DocString != nil {
			m.addQuoted(step.DocString.Content)
		}
	}
}

func (m mask) reduce(raw *wire.Request) trace.Request {
	route := m.locator(raw.Locator)
	if raw.Locator == "" {
		route = m.route(raw.URL)
	}
	if len(route) > maxRoute {
		route = strings.ToValidUTF8(route[:maxRoute], "")
	}
	return trace.Request{Method: m.name(raw.Method), Route: route, Shape: shape(raw), Status: raw.Status}
}

func isPlain(text string) bool {
	return len(text) <= maxWord && (plainWords.MatchString(text) || version.MatchString(text))
}

// secretsIn returns the values of the environment that a text holds.
func (m mask) secretsIn(text string) (found []string) {
	text = strings.ToLower(text)
	for _, secret := range m.secrets {
		if strings.Contains(text, secret) {
			found = append(found, secret)
		}
	}
	return found
}

// name keeps a method or the name of a parameter, even if a step gives it.
func (m mask) name(text string) string {
	if !isPlain(text) || !m.words.has(text, false) || m.secretsIn(text) != nil {
		return hole
	}
	return text
}

func (m mask) route(address string) string {
	u, err := url.Parse(address)
	switch {
	case address == "":
		return ""
	case err != nil || u.Opaque != "":
		return hole
	case u.Scheme == "file": // the folders are the machine's
		return m.path("/" + path.Base(u.Path))
	}
	route := m.path("/" + strings.TrimPrefix(u.EscapedPath(), "/"))
	if page, _, _ := strings.Cut(u.EscapedFragment(), "?"); strings.HasPrefix(page, "/") {
		route += "#" + m.path(page) // a single-page application
	}
	names := map[string]bool{}
	for _, name := range fieldNames(u.RawQuery) {
		names[m.name(name)] = true
	}
	if len(names) > 0 {
		route += "?" + strings.Join(slices.Sorted(maps.Keys(names)), "&")
	}
	return route
}

func (m mask) path(escaped string) string {
	whole, _ := url.PathUnescape(escaped) // package url has escaped it
	// A secret may span segments.
	pieces := strings.FieldsFunc(strings.Join(m.secretsIn(whole), "/"), func(r rune) bool { return r == '/' })
	segments := strings.Split(escaped, "/")
	for i, segment := range segments {
		segment, _ = url.PathUnescape(segment)
		lower := strings.ToLower(segment)
		isSecret := slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(lower, piece) })
		isWord := isPlain(segment) && m.words.has(segment, true)
		if segments[i] = segment; segment != "" && (isSecret || m.values[lower] || !isWord) {
			segments[i] = hole
		}
	}
	return strings.Join(segments, "/")
}

// locator keeps the punctuation of a selector, and those of its words that are no data.
func (m mask) locator(text string) string {
	text = strings.ToValidUTF8(text, "")
	lower := strings.Map(lowerInPlace, text)
	data := make([]bool, len(text))
	for _, secret := range m.secretsIn(text) {
		if !mark(data, lower, secret, false) {
			return hole
		}
	}
	for value := range m.values {
		mark(data, lower, value, true)
	}
	for _, at := range token.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		if !isPlain(word) || !m.words.has(word, false) || slices.Contains(data[at[0]:at[1]], true) {
			copy(data[at[0]:at[1]], slices.Repeat([]bool{true}, at[1]-at[0]))
		}
	}
	var b strings.Builder
	for i := range len(text) {
		if !data[i] {
			b.WriteByte(text[i])
		} else if i == 0 || !data[i-1] {
			b.WriteString(hole)
		}
	}
	return b.String()
}

// lowerInPlace is unicode.ToLower for the letters that keep their length.
func lowerInPlace(r rune) rune {
	if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
		return lower
	}
	return r
}

// mark sets data wherever text has a value, and reports whether it has.
func mark(data []bool, text, value string, wholeWords bool) (found bool) {
	for from := 0; ; from++ {
		i := strings.Index(text[from:], value)
		if i < 0 {
			return found
		}
		from += i
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(value):])
		if !wholeWords || !unicode.IsLetter(before) && !unicode.IsLetter(after) {
			copy(data[from:], slices.Repeat([]bool{true}, len(value)))
			found = true
		}
	}
}

func fieldNames(form string) (names []string) {
	for field := range strings.SplitSeq(form, "&") {
		name, _, _ := strings.Cut(field, "=")
		if name, _ = url.QueryUnescape(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// shape goes by the body before its media type, which tests often leave out. A name in
// a body may be a secret, so the digest is sealed like those of values.
func shape(raw *wire.Request) string {
	body := strings.TrimSpace(raw.Body[:min(len(raw.Body), wire.MaxBody)])
	media, _, _ := strings.Cut(strings.ToLower(raw.ContentType), ";")
	kind, parts := strings.TrimSpace(media), map[string]bool{}
	switch {
	case body == "" && !raw.Unread:
		return ""
	case strings.HasPrefix(body, "{") || strings.HasPrefix(body, "["):
		kind = "json"
		d := json.NewDecoder(strings.NewReader(body))
		d.UseNumber()
		addKeyPaths(d, "", 0, parts)
	case strings.HasPrefix(body, "<"):
		kind = "xml"
		addElements(body, parts)
	case strings.HasPrefix(kind, "multipart/"):
		for _, match := range partName.FindAllStringSubmatch(body, -1) {
			parts[key(match[1])] = true
		}
	case formBody.MatchString(body):
		kind = "form"
		for _, name := range fieldNames(body) {
			parts[key(name)] = true
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q", kind, slices.Sorted(maps.Keys(parts)))))
}

// key takes out the ids by which a map is keyed. A field's name may have a digit, as "line2" has.
func key(name string) string {
	if isPlain(name) || len(name) > 1 && isPlain(name[:len(name)-1]) {
		return name
	}
	return hole
}

// addKeyPaths adds the paths within the next value, and reports whether that was whole.
func addKeyPaths(d *json.Decoder, at string, depth int, paths map[string]bool) bool {
	t, err := d.Token()
	if err != nil || depth > maxNesting {
		return false
	}
	opens, nests := t.(json.Delim)
	if !nests {
		paths[fmt.Sprintf("%s %T", at, t)] = true
		return true
	}
	paths[at+" "+opens.String()] = true
	for d.More() {
		inner := "[]"
		if opens == '{' {
			name, _ := d.Token() // the next Token repeats an error
			inner = "." + key(fmt.Sprint(name))
		}
		if !addKeyPaths(d, at+inner, depth+1, paths) {
			return false
		}
	}
	_, err = d.Token()
	return err == nil
}

func addElements(body string, names map[string]bool) {
	d := xml.NewDecoder(strings.NewReader(body))
	d.Strict, d.CharsetReader = false, func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for t, err := d.RawToken(); err == nil; t, err = d.RawToken() {
		if start, ok := t.(xml.StartElement); ok {
			names[start.Name.Local] = true
		}
	}
}
