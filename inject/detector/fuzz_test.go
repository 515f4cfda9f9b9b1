package detector

import (
	"os"
	"path/filepath"
	"testing"
)

// FuzzRead requires that any report is refused, or gives classes of lines in the files that the tool was given.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"fileA,start,end,fileB,start,end\n# remark\na.go,1,2,\"a.go\",4,5\n",
		`<?xml version="1.0" encoding="latin1"?><r><d><file path="a.go" line="1" endline="2"/><file path="./a.go" line="3" endline="4"/></d></r>`,
		`{"duplicates": [{"firstFile": {"name": "a.go", "start": 1, "end": 2}, "secondFile": {"name": "../a.go", "start": 3, "end": 4}}]}`,
		`{"pairs": [{"a": {"file": "a.go", "start": 1, "end": 2}, "b": {"file": "a.go", "start": 3, "end": 4}}]}`,
		"Total input: 1\na.go: line 1-2 [30]\na.go: line 3-4\n",
		"found 2 clones:\n  a.go:1,2\n  a.go:3,4\n\nFound total 1 clone groups.\n",
	} {
		f.Add([]byte(seed))
	}
	dir, report := f.TempDir(), filepath.Join(f.TempDir(), "report")
	if err := os.WriteFile(filepath.Join(dir, "a.go"), nil, 0o600); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(report, content, 0o600); err != nil {
			t.Fatal(err)
		}
		for _, parse := range []func([]byte) ([]Class, error){parseAny, parseJSCPD, parseOwn, parseSim, parseDupl} {
			classes, _ := (&Tool{parse: parse}).read(report, dir)
			for _, class := range classes {
				for _, part := range class {
					if len(class) < 2 || part.File != "a.go" || part.Start < 1 || part.End < part.Start {
						t.Errorf("got %+v", class)
					}
				}
			}
		}
	})
}
