package detector

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// parseAny reads XML, or lines of fileA,start,end,fileB,start,end.
func parseAny(report []byte) ([]Class, error) {
	report = bytes.TrimPrefix(report, []byte("\uFEFF"))
	if bytes.HasPrefix(bytes.TrimSpace(report), []byte("<")) {
		return parseXML(report)
	}
	r := csv.NewReader(bytes.NewReader(report))
	r.Comment, r.FieldsPerRecord, r.TrimLeadingSpace = '#', -1, true
	var classes []Class
	for first := true; ; first = false {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return classes, nil
		} else if err != nil {
			return nil, err
		}
		if len(cells) == 6 {
			a, errA := fragment(cells[0], cells[1], cells[2])
			b, errB := fragment(cells[3], cells[4], cells[5])
			if errA == nil && errB == nil {
				classes = append(classes, Class{a, b})
				continue
			}
		}
		isHeader := first && len(cells) == 6 && strings.HasPrefix(strings.ToLower(cells[1]), "start")
		if !isHeader && strings.TrimSpace(strings.Join(cells, "")) != "" {
			line, _ := r.FieldPos(0)
			return nil, fmt.Errorf("line %d is not fileA,start,end,fileB,start,end: %.80q", line, strings.Join(cells, ","))
		}
	}
}

func fragment(file, start, end string) (Fragment, error) {
	first, err1 := strconv.Atoi(strings.TrimSpace(start))
	last, err2 := strconv.Atoi(strings.TrimSpace(end))
	return Fragment{file, first, last}, cmp.Or(err1, err2)
}

// parseXML takes each element with a file and lines for a fragment, and those of
// one parent for a class. That covers the reports of CPD, NiCad and Simian.
func parseXML(report []byte) ([]Class, error) {
	// CPD quotes the code, which may hold what XML cannot.
	d := xml.NewDecoder(bytes.NewReader(bytes.Map(func(r rune) rune {
		if r < ' ' && r != '\n' || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, report)))
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	open, elements := []Class{nil}, 0
	var classes []Class
	for {
		token, err := d.Token()
		switch {
		case errors.Is(err, io.EOF) && elements == 0:
			return nil, errors.New("it holds no XML")
		case errors.Is(err, io.EOF):
			return classes, nil
		case err != nil:
			return nil, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			a := map[string]string{}
			for _, attr := range t.Attr {
				a[strings.ToLower(attr.Name.Local)] = attr.Value
			}
			file := cmp.Or(a["file"], a["path"], a["sourcefile"])
			start := cmp.Or(a["startline"], a["start"], a["line"], a["startlinenumber"])
			if file != "" && start != "" {
				f, err := fragment(file, start, cmp.Or(a["endline"], a["end"], a["endlinenumber"]))
				if err != nil {
					line, _ := d.InputPos()
					return nil, fmt.Errorf("line %d: <%s> needs a startline and an endline that are numbers", line, t.Name.Local)
				}
				open[len(open)-1] = append(open[len(open)-1], f)
			}
			open, elements = append(open, nil), elements+1
		case xml.EndElement:
			if class := open[len(open)-1]; len(class) > 0 {
				classes = append(classes, class)
			}
			open = open[:len(open)-1]
		}
	}
}

func parseJSCPD(report []byte) ([]Class, error) {
	type file struct {
		Name       string
		Start, End int
	}
	var r struct {
		Duplicates []struct{ FirstFile, SecondFile file }
	}
	if err := json.Unmarshal(report, &r); err != nil {
		return nil, err
	}
	classes := make([]Class, len(r.Duplicates))
	for i, d := range r.Duplicates {
		for _, f := range []file{d.FirstFile, d.SecondFile} {
			classes[i] = append(classes[i], Fragment{f.Name, f.Start, f.End})
		}
	}
	return classes, nil
}

func parseOwn(report []byte) ([]Class, error) {
	var r struct{ Pairs *[]struct{ A, B Fragment } }
	if err := json.Unmarshal(report, &r); err != nil {
		return nil, err
	} else if r.Pairs == nil {
		return nil, errors.New("it has no list of pairs")
	}
	classes := make([]Class, len(*r.Pairs))
	for i, p := range *r.Pairs {
		classes[i] = Class{p.A, p.B}
	}
	return classes, nil
}

var (
	simPlace  = regexp.MustCompile(`^([^<>].*): line (\d+)-(\d+)( \[\d+\])?$`)
	duplPlace = regexp.MustCompile(`^  (.+):(\d+),(\d+)$`)
)

// parseSim reads sim's diff-like format, the only one that never cuts a path short.
// The first place of a pair ends in its size.
func parseSim(report []byte) ([]Class, error) {
	opens := func(line string) bool { return simPlace.MatchString(line) && strings.HasSuffix(line, "]") }
	return parsePlaces(report, "Total input: ", simPlace, opens)
}

// parseDupl reads dupl's text, since its plumbing format gives only a ring through each class.
func parseDupl(report []byte) ([]Class, error) {
	return parsePlaces(report, "Found total ", duplPlace, func(s string) bool { return strings.HasPrefix(s, "found ") })
}

func parsePlaces(report []byte, totals string, place *regexp.Regexp, opensClass func(string) bool) ([]Class, error) {
	if !bytes.Contains(report, []byte(totals)) {
		return nil, errors.New("it has no line of totals")
	}
	var classes []Class
	for line := range strings.Lines(string(report)) {
		if line = strings.TrimRight(line, "\r\n"); opensClass(line) {
			classes = append(classes, nil)
		}
		if m := place.FindStringSubmatch(line); m != nil {
			f, err := fragment(m[1], m[2], m[3])
			if err != nil || len(classes) == 0 {
				return nil, fmt.Errorf("%.80q is no part of a clone", line)
			}
			classes[len(classes)-1] = append(classes[len(classes)-1], f)
		}
	}
	return classes, nil
}
