// Package review asks a person a row of questions that are answered with yes or no.
package review

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
)

// Queue is a row of questions.
type Queue struct {
	Len      int
	Question string
	// Show returns what question i is about, and Save stores its answer at once.
	Show func(i int) string
	Save func(i int, yes bool) error
}

// Ask goes through the queue until it ends, the person quits, or ask returns io.EOF.
func (q Queue) Ask(ask func(prompt string) (string, error)) error {
	for i, prompt := 0, ""; i < q.Len; {
		if prompt == "" {
			prompt = q.Show(i) + "\n"
		}
		answer, err := ask(prompt + q.Question + " [y]es, [n]o, [s]kip, [b]ack, [q]uit: ")
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch prompt, answer = "", strings.ToLower(answer); answer {
		case "y", "yes", "n", "no":
			if err := q.Save(i, answer[0] == 'y'); err != nil {
				return err
			}
			i++
		case "s", "skip":
			i++
		case "b", "back":
			i = max(i-1, 0)
		case "q", "quit":
			return nil
		default:
			prompt = "That is no answer.\n"
		}
	}
	return nil
}

// Listing shows code under a title, with its lines numbered from first.
func Listing(title string, first int, code string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n--- %s\n", inert.Text(title))
	for line := range strings.Lines(code) {
		fmt.Fprintf(&b, "%5d | %s\n", first, inert.Text(strings.ReplaceAll(strings.TrimRight(line, " \t\r\n"), "\t", "    ")))
		first++
	}
	return b.String()
}
