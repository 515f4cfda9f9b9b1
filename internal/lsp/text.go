package lsp

import (
	"strings"
	"unicode/utf16"
)

// lines is a text, cut at LF, CRLF and CR.
type lines struct {
	text string
	// starts has the offset of each line. The last may be empty.
	starts []int
}

func linesOf(text string) lines {
	l := lines{text, make([]int, 1, 1+strings.Count(text, "\n"))}
	ends := text
	if strings.Count(text, "\r") != strings.Count(text, "\r\n") {
		ends = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
	}
	for at := 0; ; l.starts = append(l.starts, at) {
		length := strings.IndexByte(ends[at:], '\n')
		if length < 0 {
			return l
		}
		at += length + 1
	}
}

// start returns the offset of a line, or of the end of the text if it has none such.
func (l lines) start(line int) int {
	if line >= len(l.starts) {
		return len(l.text)
	}
	return l.starts[max(line, 0)]
}

// whole returns a line with its end.
func (l lines) whole(line int) string { return l.text[l.start(line):l.start(max(line, 0)+1)] }

// offset takes a position beyond the end of its line for that end.
func (l lines) offset(p position) int {
	line, units := strings.TrimRight(l.whole(min(p.Line, len(l.starts))), "\r\n"), 0
	for i, r := range line {
		if units >= p.Character {
			return l.start(p.Line) + i
		}
		units += utf16.RuneLen(r)
	}
	return l.start(p.Line) + len(line)
}

func width(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// content returns the span of a line without the blanks around it.
func (l lines) content(line int) span {
	text := strings.TrimRight(l.whole(line), " \t\r\n")
	return span{position{line, len(text) - len(strings.TrimLeft(text, " \t"))}, position{line, width(text)}}
}

func (c change) apply(text string) string {
	if c.Range == nil {
		return c.Text
	}
	l := linesOf(text)
	from, to := l.offset(c.Range.Start), l.offset(c.Range.End)
	return text[:min(from, to)] + c.Text + text[max(from, to):]
}

// editBetween returns the edit of whole lines that turns one text into another.
func editBetween(before, after string) textEdit {
	a, b := linesOf(before), linesOf(after)
	first, endA, endB := 0, len(a.starts), len(b.starts)
	for first < min(endA, endB)-1 && a.whole(first) == b.whole(first) {
		first++
	}
	for min(endA, endB) > first && a.whole(endA-1) == b.whole(endB-1) {
		endA, endB = endA-1, endB-1
	}
	end := position{Line: endA}
	if endA == len(a.starts) {
		end = position{endA - 1, width(a.whole(endA - 1))}
	}
	return textEdit{span{position{Line: first}, end}, after[b.start(first):b.start(endB)]}
}
