package equiv

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/internal/sys/input"
	"github.com/bddup/bddup/internal/sys/tree"
)

// Labelled is a pair of which it is known whether it is equivalent.
type Labelled struct {
	Label Verdict   `json:"label"`
	Files [2]string `json:"files"`
	// Functions are the names in the two files. Without them, those of one name that nothing calls are compared.
	Functions [2]string       `json:"functions"`
	Language  syntax.Language `json:"language"`
}

const largestLabels = 64 << 20

// ReadLabels reads a CSV file, or a folder that is laid out as EqBench is.
func ReadLabels(path string) (all []Labelled, err error) {
	if info, _ := os.Stat(path); info != nil && info.IsDir() {
		all, err = readEqBench(path)
	} else {
		all, err = readCSV(path)
	}
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("%s holds no pair; give a CSV file with the columns label, a and b, or EqBench's folder", path)
	}
	return all, err
}

func readCSV(path string) (all []Labelled, err error) {
	content, err := input.Read(path, largestLabels)
	if err != nil {
		return nil, err
	}
	text, problem := charset.Decode(content)
	if problem != nil {
		return nil, fmt.Errorf("%s:%d: %s", path, problem.Line, problem.Message)
	}
	r := csv.NewReader(strings.NewReader(text))
	header, _ := r.Read() // without one, the columns are missing
	if !slices.Contains(header, "label") || !slices.Contains(header, "a") || !slices.Contains(header, "b") {
		return nil, fmt.Errorf("%s:1: the first line must name the columns label, a and b", path)
	}
	for {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		p, err := labelledRow(filepath.Dir(path), func(column string) string {
			if i := slices.Index(header, column); i >= 0 {
				return strings.TrimSpace(row[i])
			}
			return ""
		})
		if line, _ := r.FieldPos(0); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, line, err)
		}
		all = append(all, p)
	}
}

func labelledRow(dir string, cell func(column string) string) (Labelled, error) {
	p := Labelled{Label: Verdict(cell("label"))}
	if p.Label != Equivalent && p.Label != Different {
		return p, fmt.Errorf("the label is %.40q; write %s or %s", p.Label, Equivalent, Different)
	}
	for side, column := range []string{"a", "b"} {
		file := filepath.FromSlash(cell(column))
		if !filepath.IsAbs(file) {
			file = filepath.Join(dir, file)
		}
		if _, err := os.Stat(file); err != nil {
			return p, fmt.Errorf("%w; paths start from the folder of this file", err)
		}
		language, _ := syntax.OfFile(file)
		if language != syntax.C && language != syntax.Java || side == 1 && language != p.Language {
			return p, errors.New("a and b must be two C files or two Java files")
		}
		p.Files[side], p.Functions[side], p.Language = file, cell("function_"+column), language
	}
	if (p.Functions[0] == "") != (p.Functions[1] == "") || p.Files[0] == p.Files[1] && p.Functions[0] == "" {
		return p, errors.New("name both functions, in the columns function_a and function_b")
	}
	return p, nil
}

// readEqBench finds the old and new versions in folders named Eq and Neq.
func readEqBench(root string) (all []Labelled, err error) {
	labels := map[string]Verdict{"Eq": Equivalent, "Neq": Different}
	for path := range tree.Files(root, func(string) bool { return false }) {
		dir, name := filepath.Split(path)
		p := Labelled{Label: labels[filepath.Base(dir)]}
		if p.Label == "" || !slices.Contains([]string{"oldV.c", "old.c", "oldV.java"}, name) {
			continue
		}
		p.Language, _ = syntax.OfFile(path)
		others, _ := filepath.Glob(filepath.Join(dir, "new*"+filepath.Ext(name))) // none match a malformed pattern
		if len(others) != 1 {
			return nil, fmt.Errorf("%s: it needs one new version beside it", path)
		}
		function := describedFunction(dir, p.Language)
		p.Files, p.Functions = [2]string{path, others[0]}, [2]string{function, function}
		all = append(all, p)
	}
	return all, nil
}

// describedFunction returns the function that a pair of EqBench is about, or "" for a whole program.
// A program named "x.client" is labelled by what that client does.
func describedFunction(dir string, language syntax.Language) string {
	name := map[syntax.Language]string{syntax.C: "C-Desc.json", syntax.Java: "J-Desc.json"}[language]
	content, _ := input.Read(filepath.Join(dir, name), largestLabels) // whole programs have none
	var d struct {
		Program  string `json:"program name"`
		Function string `json:"function name"`
		Method   string `json:"method name"`
	}
	_ = json.Unmarshal(content, &d) // likewise
	if _, client, ok := strings.Cut(d.Program, "."); ok {
		return client
	}
	return d.Function + d.Method
}
