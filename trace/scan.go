package trace

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"
)

// scanner cuts XML into tags. It takes apart by itself only the plain ones, such as
// Write makes, which it does many times faster than encoding/xml. All else goes to
// that package, one token at a time, so that it decides what is well-formed.
type scanner struct {
	in io.Reader
	// buffer[start:] has been read and not yet taken. err is why no more can be.
	buffer []byte
	start  int
	err    error
	// lines and size count what has left the buffer, and inTags the bytes of all tags.
	lines        int
	size, inTags int64

	tag     tag
	decoded []byte
}

// tag lasts until the scanner moves on. One that is no element's has no name.
type tag struct {
	raw, name     []byte
	attributes    []attribute
	opens, closes bool
	// text is set for character data other than white space.
	text bool
}

type attribute struct{ name, value []byte }

func (s *scanner) line() int { return 1 + s.lines + bytes.Count(s.buffer[:s.start], []byte{'\n'}) }

// fill reads more, and reports whether there was any.
func (s *scanner) fill() bool {
	if s.err != nil {
		return false
	}
	if len(s.buffer) == cap(s.buffer) {
		s.lines, s.size = s.line()-1, s.size+int64(s.start)
		s.buffer, s.start = s.buffer[:copy(s.buffer, s.buffer[s.start:])], 0
		if s.err = s.overLimit(); s.err != nil {
			return false
		}
		s.buffer = slices.Grow(s.buffer, max(64<<10, min(len(s.buffer), maxTag-len(s.buffer))))
	}
	n, err := io.ReadAtLeast(s.in, s.buffer[len(s.buffer):cap(s.buffer)], 1)
	s.buffer, s.err = s.buffer[:len(s.buffer)+n], err
	return n > 0
}

func (s *scanner) overLimit() error {
	switch {
	case len(s.buffer) > maxTag:
		return errLongTag
	case s.size > 2*s.inTags+maxTag:
		return fmt.Errorf("the file has over %d MiB more space and comments than tags; "+recordAgain, maxTag>>20)
	case s.size > maxXML:
		return fmt.Errorf("the traces are over %d GiB of XML; "+recordInShards, maxXML>>30)
	}
	return nil
}

var errLongTag = fmt.Errorf("a tag or a text is longer than %d MiB; "+recordAgain, maxTag>>20)

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// peek skips white space. If a "<" follows, it returns all up to the first ">".
func (s *scanner) peek() []byte {
	for {
		for s.start < len(s.buffer) && isSpace(s.buffer[s.start]) {
			s.start++
		}
		if s.start < len(s.buffer) || !s.fill() {
			break
		}
	}
	for searched := 0; s.start < len(s.buffer) && s.buffer[s.start] == '<'; {
		rest := s.buffer[s.start:]
		if i := bytes.IndexByte(rest[searched:], '>'); i >= 0 {
			return rest[:searched+i+1]
		}
		if searched = len(rest); !s.fill() {
			break
		}
	}
	return nil
}

// skip takes a tag that peek returned.
func (s *scanner) skip(raw []byte) { s.start, s.inTags = s.start+len(raw), s.inTags+int64(len(raw)) }

// next takes the token that begins with what peek returned. The error is io.EOF at the end.
func (s *scanner) next(peeked []byte) (*tag, error) {
	if peeked == nil && s.err != nil && !errors.Is(s.err, io.EOF) {
		return nil, s.err
	}
	if s.plain(peeked) {
		s.skip(peeked)
	} else if err := s.general(); err != nil {
		return nil, err
	}
	if len(s.tag.raw) > maxTag {
		return nil, errLongTag
	}
	return &s.tag, nil
}

// plain takes apart a tag whose names are lower-case letters and whose values are in
// double quotes, and reports whether raw is one.
func (s *scanner) plain(raw []byte) bool {
	if raw == nil {
		return false
	}
	t := &s.tag
	*t, s.decoded = tag{raw: raw, attributes: t.attributes[:0]}, s.decoded[:0]
	rest, isEnd := bytes.CutPrefix(raw[1:], []byte("/"))
	if t.name, rest = letters(rest); len(t.name) == 0 {
		return false
	}
	for !isEnd && rest[0] == ' ' {
		var a attribute
		if a.name, rest = letters(rest[1:]); len(a.name) == 0 || rest[0] != '=' || rest[1] != '"' {
			return false
		}
		end := 2
		for ordinary[rest[end]] {
			end++
		}
		if a.value = rest[2:end]; rest[end] != '"' {
			var ok bool
			if end = 2 + bytes.IndexByte(rest[2:], '"'); end < 2 {
				return false
			} else if a.value, ok = s.decode(rest[2:end]); !ok {
				return false
			}
		}
		t.attributes, rest = append(t.attributes, a), rest[end+1:]
	}
	t.opens, t.closes = !isEnd, isEnd || string(rest) == "/>"
	return string(rest) == ">" || !isEnd && t.closes
}

// letters needs no check on the length, since a tag ends in ">".
func letters(b []byte) (word, rest []byte) {
	n := 0
	for 'a' <= b[n] && b[n] <= 'z' {
		n++
	}
	return b[:n], b[n:]
}

// ordinary marks the bytes that stand for themselves in an attribute.
var ordinary = func() (table [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		table[c] = c != '"' && c != '&' && c != '<' && c != '>'
	}
	return table
}()

// decode undoes escape, and reports whether the value holds only what that writes.
func (s *scanner) decode(value []byte) ([]byte, bool) {
	start := len(s.decoded)
	for len(value) > 0 {
		r, size := utf8.DecodeRune(value)
		if r == '&' {
			i := slices.IndexFunc(entities, func(e entity) bool { return bytes.HasPrefix(value, []byte(e.spelling)) })
			if i < 0 {
				return nil, false
			}
			r, size = entities[i].char, len(entities[i].spelling)
		} else if r == '<' || isForbidden(r, size) {
			return nil, false
		}
		s.decoded, value = appendUnescaped(s.decoded, r), value[size:]
	}
	return s.decoded[start:], true
}

func (s *scanner) general() error {
	decoder := xml.NewDecoder(&lookahead{scanner: s})
	token, err := decoder.RawToken()
	raw := s.buffer[s.start:][:decoder.InputOffset()]
	s.tag = tag{raw: raw, attributes: s.tag.attributes[:0]}
	switch t := token.(type) {
	case xml.StartElement:
		s.tag.name, s.tag.opens, s.tag.closes = []byte(t.Name.Local), true, bytes.HasSuffix(raw, []byte("/>"))
		for _, a := range t.Attr {
			var value []byte
			for _, r := range a.Value {
				value = appendUnescaped(value, r)
			}
			s.tag.attributes = append(s.tag.attributes, attribute{[]byte(a.Name.Local), value})
		}
	case xml.EndElement:
		s.tag.name, s.tag.closes = []byte(t.Name.Local), true
	case xml.CharData:
		if s.tag.text = len(bytes.Trim(t, " \t\r\n\ufeff")) > 0; s.tag.text {
			return nil // the line stays that of its start
		}
	}
	if s.tag.name != nil {
		s.inTags += int64(len(raw))
	}
	s.start += len(raw)
	return err
}

// lookahead reads on without taking anything. As an io.ByteReader, it gets no buffer from encoding/xml.
type lookahead struct {
	*scanner
	offset int
}

func (l *lookahead) ReadByte() (byte, error) {
	if l.start+l.offset == len(l.buffer) && !l.fill() {
		return 0, l.err
	}
	l.offset++
	return l.buffer[l.start+l.offset-1], nil
}

func (l *lookahead) Read(p []byte) (n int, err error) {
	for ; n < len(p); n++ {
		if p[n], err = l.ReadByte(); err != nil {
			break
		}
	}
	return n, err
}
