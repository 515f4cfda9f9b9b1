package bench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/bench/store"
	"github.com/bddup/bddup/clone/bench/validate"
	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/review"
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
	detector.Fragment
	Text string `json:"text"`
}

// Queue returns the open questions, those that settle the most first.
func Queue(c *store.Corpus, units []Unit) []Question {
	queue, index := []Question{}, map[string]int{}
	for _, u := range units {
		excerpt := func(p detector.Fragment) Excerpt { return Excerpt{p, string(c.Text(u.System, p))} }
		for _, j := range u.Judged {
			if j.Outcome != validate.Unsure {
				continue
			}
			if _, ok := index[j.Key]; !ok {
				index[j.Key] = len(queue)
				a, b := excerpt(j.Pair[0]), excerpt(j.Pair[1])
				queue = append(queue, Question{j.Key, u.System.Number, u.Mutator.Name, j.Reason, j.Similarities, 0, a, b})
			}
			queue[index[j.Key]].Reported++
		}
	}
	slices.SortStableFunc(queue, func(a, b Question) int { return b.Reported - a.Reported })
	return queue
}

// Show spells out the question and both fragments.
func (q Question) Show(number, of int) string {
	return fmt.Sprintf("\nPair %d of %d (%s), from system %d (%s): %s\n",
		number, of, q.ID, q.System, inert.Text(q.Mutator), inert.Text(q.Reason)) +
		review.Listing(q.A.Where(), q.A.Start, q.A.Text) + review.Listing(q.B.Where(), q.B.Start, q.B.Text)
}

// Review asks the questions until the user quits, and saves each answer at once.
func Review(queue []Question, ask func(prompt string) (string, error), save func(id string, valid bool) error) error {
	return review.Queue{
		Len: len(queue), Question: "Is one an edited copy of the other?",
		Show: func(i int) string { return queue[i].Show(i+1, len(queue)) },
		Save: func(i int, valid bool) error { return save(queue[i].ID, valid) },
	}.Ask(ask)
}

// ListQueue spells out all questions, as text or as JSON.
func ListQueue(queue []Question, format string) string {
	if format == "json" {
		return inert.JSON(struct {
			Version int        `json:"version"`
			Pairs   []Question `json:"pairs"`
		}{1, queue})
	}
	var b strings.Builder
	for i, q := range queue {
		b.WriteString(q.Show(i+1, len(queue)))
	}
	return b.String()
}

// Answers turns IDs into reviews. Each must be that of an open question, or of an earlier review.
func (s Scored) Answers(queue []Question, valid, invalid []string, reviewer string) (map[string]store.Review, error) {
	answers := map[string]store.Review{}
	for _, id := range slices.Concat(valid, invalid) {
		answers[id] = store.Review{Valid: slices.Contains(valid, id), Reviewer: reviewer}
		_, reviewed := s.Reviews[id]
		if !reviewed && !slices.ContainsFunc(queue, func(q Question) bool { return q.ID == id }) {
			return nil, fmt.Errorf("no unsure pair has the ID %q; --list prints them", id)
		} else if answers[id].Valid && slices.Contains(invalid, id) {
			return nil, fmt.Errorf("%s is given as valid and as invalid; choose one", id)
		}
	}
	return answers, nil
}
