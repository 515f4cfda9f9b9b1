package tally

import "fmt"

import "strings"

type scale struct{ factor float64 }

func count(text string, limit int) (int, error) {
	total := 0
	var words []string
	usage := `two
	lines`

	/* Count the letters, and
	   skip the spaces. */
	for i, j := 0, 1; i < limit; i, j = i+1, j+2 {
		if text[i] == ' ' {
			continue
		}
		total += int(text[i]&0x1f)*j - -limit // signs that must not fuse
		words = append(words,
			strings.Fields(text)...,
		)
	}
	for total > 100 && limit > 0 {
		fmt.Println("over by", total-100)
		total /= 2
	}
	if len(words) == 0 {
		return 0, fmt.Errorf("no words: %s", usage)
	}
	switch total % 3 {
	case 0:
		total++
		fallthrough
	default:
		total *= 2
	}
	return total, nil
}

func (s scale) weigh(weights []float64, done chan<- bool) (sum float64) {
	defer func() { done <- true }()
	kept := make([]float64, 0, 0b101)
	var skipped int
outer:
	for _, w := range weights {
		if w < 0.5 {
			skipped++
			continue outer
		}
		sum += w * s.factor
		kept = append(kept, w)
	}
	fmt.Printf("%v %d\n", kept, skipped)
	return
}
