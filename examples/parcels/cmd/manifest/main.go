// Command manifest turns lines of "recipient,grams" into a driver's manifest.
//
// It exits with 1 if the load is over VAN_GRAMS, and with 2 on bad input.
package main

import (
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
)

var errOverloaded = errors.New("the van is overloaded")

type item struct {
	recipient string
	grams     int
}

func main() {
	in := flag.String("in", "", "read this file instead of standard input")
	out := flag.String("out", "", "write this file instead of standard output")
	order := flag.String("sort", "", "sort by name or by weight")
	flag.Parse()

	if err := run(*in, *out, *order); err != nil {
		fmt.Fprintln(os.Stderr, "manifest:", err)
		if errors.Is(err, errOverloaded) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func run(in, out, order string) error {
	items, err := read(in)
	if err != nil {
		return err
	}
	switch order {
	case "":
	case "name":
		slices.SortStableFunc(items, func(a, b item) int { return strings.Compare(a.recipient, b.recipient) })
	case "weight":
		slices.SortStableFunc(items, func(a, b item) int { return a.grams - b.grams })
	default:
		return fmt.Errorf("cannot sort by %q", order)
	}

	var text []byte
	total := 0
	for _, it := range items {
		text = fmt.Appendf(text, "%s: %d g\n", it.recipient, it.grams)
		total += it.grams
	}
	text = fmt.Appendf(text, "total: %d g\n", total)
	if limit, err := strconv.Atoi(os.Getenv("VAN_GRAMS")); err == nil && total > limit {
		return errOverloaded
	}
	if out != "" {
		return os.WriteFile(out, text, 0o600)
	}
	_, err = os.Stdout.Write(text)
	return err
}

func read(path string) ([]item, error) {
	var src io.Reader = os.Stdin
	if path != "" {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		src = strings.NewReader(string(data))
	}
	r := csv.NewReader(src)
	r.FieldsPerRecord = 2
	rows, err := r.ReadAll()
	if err != nil {
		return nil, err
	}
	items := make([]item, len(rows))
	for i, row := range rows {
		grams, err := strconv.Atoi(row[1])
		if err != nil {
			return nil, fmt.Errorf("bad weight %q", row[1])
		}
		items[i] = item{row[0], grams}
	}
	return items, nil
}
