package bench

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/bench/store"
	"github.com/bddup/bddup/internal/inert"
	"github.com/bddup/bddup/internal/validate"
)

// Question is a pair of which the validator is unsure. It names no tool, so that the review is blind.
type Question struct {
	ID     string `json:"id"`
	System int    `json:"system"`
	// Mutator made the system's injected clone.
	Mutator      string                `json:"mutator"`
	Reason       string                `json:"reason"`
	Similarities validate.Similarities `json:"similarities"`
	// Reported counts the reported pairs that the answer settles.
	Reported int     `json:"reported"`
	A        Excerpt `json:"a"`
	B        Excerpt `json:"b"`
}

// Excerpt is a fragment of a mutant system.
type Excerpt struct {
	store.Place
	Text string `json:"text"`
}

// Queue returns the open questions, those that settle the most first.
func Queue(c *store.Corpus, units []Unit) []Question {
	queue, index := []Question{}, map[string]int{}
	for _, u := range units {
		excerpt := func(p store.Place) Excerpt { return Excerpt{p, string(c.Text(u.System, p))} }
		for _, j := range u.Judged {
			if j.Outcome != validate.Unsure {
				continue
			}
			if _, ok := index[j.Key]; !ok {
				index[j.Key] = len(queue)
				queue = append(queue, Question{j.Key, u.System.Number, u.Mutator.Name, j.Reason, j.Similarities, 0, excerpt(j.Pair[0]), excerpt(j.Pair[1])})
			}
			queue[index[j.Key]].Reported++
		}
	}
	slices.SortStableFunc(queue, func(a, b Question) int { return b.Reported - a.Reported })
	return queue
}

// Show spells out the question and both fragments.
func (q Question) Show(number, of int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\nPair %d of %d (%s), from system %d (%s): %s\n", number, of, q.ID, q.System, inert.Text(q.Mutator), inert.Text(q.Reason))
	for _, e := range []Excerpt{q.A, q.B} {
		fmt.Fprintf(&b, "\n--- %s\n", inert.Text(e.String()))
		n := e.Start
		for line := range strings.Lines(e.Text) {
			fmt.Fprintf(&b, "%5d | %s\n", n, inert.Text(strings.ReplaceAll(strings.TrimRight(line, " \t\r\n"), "\t", "    ")))
			n++
		}
	}
	return b.String()
}

// Review asks the questions until the user quits, and saves each answer at once.
func Review(queue []Question, ask func(prompt string) (string, error), save func(id string, valid bool) error) error {
	for i, prompt := 0, ""; i < len(queue); {
		if prompt == "" {
			prompt = queue[i].Show(i+1, len(queue)) + "\n"
		}
		answer, err := ask(prompt + "Is one an edited copy of the other? [y]es, [n]o, [s]kip, [b]ack, [q]uit: ")
		if err == io.EOF { //nolint:errorlint // the end of input is never wrapped
			return nil
		} else if err != nil {
			return err
		}
		switch prompt = ""; strings.ToLower(answer) {
		case "y", "yes", "n", "no":
			if err := save(queue[i].ID, answer[0]|0x20 == 'y'); err != nil {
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
