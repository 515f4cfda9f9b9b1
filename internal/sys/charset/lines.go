package charset

import (
	"regexp"
	"strings"
)

var (
	anyLine     = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n)`)
	doubledLine = regexp.MustCompile(`[^\r\n]*(\r\r\n|\r)`)
)

// isDoubled recognises a file that was converted to CRLF twice. In any other, CR CR LF is two line ends.
func isDoubled(text string) bool {
	return strings.Count(text, "\r\r\n") == strings.Count(text, "\n")
}

// UnixLineEnds turns every kind of line end into a line feed.
func UnixLineEnds(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	if isDoubled(text) {
		text = strings.ReplaceAll(text, "\r\r\n", "\n")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// RawLines cuts content that Decode accepts into its lines, each in its own bytes
// and with its end. The last is what follows the last line end, and may be empty.
func RawLines(content []byte) (lines [][]byte) {
	text, pattern, d := Text(content), anyLine, decoder(content)
	if isDoubled(text) {
		pattern = doubledLine
	}
	for _, line := range pattern.FindAllString(text, -1) {
		// With room for one line, the decoder stops where that ends.
		_, size, _ := d.Transform(make([]byte, len(line)), content, true)
		lines, content = append(lines, content[:size]), content[size:]
	}
	return append(lines, content)
}
