package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/bddup/bddup/internal/sys/charset"
)

// maxDepth bounds the nesting of a stored JSON file.
const maxDepth = 1000

// Format is a kind of JSON file that bddup writes, with a "version" at its top.
type Format struct {
	// Name is what the file is called in errors, and Remedy what to do about a damaged one.
	Name, Remedy string
	// Version is the newest that is read.
	Version  int
	MaxBytes int64
}

// Document is the content of a stored file.
type Document interface {
	// Check says what is missing from it, or cannot be in a file that bddup wrote.
	Check() error
}

// Read fills a document from a file. Unless it returns an error, all of the file was understood.
func (f Format) Read(path string, into Document) error {
	content, err := Read(path, f.MaxBytes)
	if err != nil {
		return err
	}
	damaged := func(line int, cause any) error {
		return fmt.Errorf("%s:%d: the %s is damaged (%v); %s", path, line, f.Name, cause, f.Remedy)
	}
	text, refusal := charset.Decode(content)
	if refusal != nil {
		return damaged(refusal.Line, "it is not UTF-8 text")
	}
	var head struct{ Version int }
	if err = json.Unmarshal([]byte(text), &head); err == nil && head.Version > f.Version {
		return fmt.Errorf("%s:1: the %s has format version %d, and this bddup reads up to %d; upgrade bddup",
			path, f.Name, head.Version, f.Version)
	} else if err == nil && head.Version < 1 {
		err = errors.New("it has no version")
	}
	var offset int64
	if err == nil {
		d := json.NewDecoder(strings.NewReader(text))
		d.UseNumber()
		if err = checkValue(d, 1); err != nil {
			offset = d.InputOffset()
		} else if err = json.Unmarshal([]byte(text), into); err == nil {
			err = into.Check()
		}
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = wrong.Offset, fmt.Errorf("a JSON %s is out of place", wrong.Value)
	}
	if err != nil {
		return damaged(1+strings.Count(text[:min(max(offset-1, 0), int64(len(text)))], "\n"), err)
	}
	return nil
}

// checkValue refuses a key that stands twice, as after a bad merge. Unmarshal
// would drop the first in silence.
func checkValue(d *json.Decoder, depth int) error {
	open, err := d.Token()
	if _, nests := open.(json.Delim); err != nil || !nests {
		return err
	} else if depth > maxDepth {
		return fmt.Errorf("it nests deeper than the limit of %d levels", maxDepth)
	}
	seen := map[json.Token]bool{}
	for d.More() {
		if open == json.Delim('{') {
			key, err := d.Token()
			if err != nil {
				return err
			} else if seen[key] {
				return fmt.Errorf("the key %.80q stands twice", key)
			}
			seen[key] = true
		}
		if err := checkValue(d, depth+1); err != nil {
			return err
		}
	}
	_, err = d.Token()
	return err
}
