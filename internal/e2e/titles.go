package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
)

// Titles gives the shortest name that only the scenario at FILE:LINE has:
//
//	"Pears"
//	a.feature:"Pears"     if the title is empty, or another file has it too
//	a.feature:5:"Pears"   if its own file has it twice
//
// The names come from the feature files and not from a report, so a wrong place gets a wrong name, or none.
// Examples rows have none.
type Titles map[string]string

var heading = regexp.MustCompile(`^(?:#+ )?\s*(?:Scenario|Example):\s*(.*?)\s*$`)

// ReadTitles names the scenarios below dir, apart from the copies that Maven and Gradle make.
func ReadTitles(dir string) (Titles, error) {
	type titled struct{ file, title string }
	at, inFile, inAll := map[place]string{}, map[titled]int{}, map[string]int{}
	project := os.DirFS(dir)
	err := fs.WalkDir(project, ".", func(file string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && (d.Name() == "target" || d.Name() == "build"):
			return fs.SkipDir
		case !d.Type().IsRegular() || path.Ext(strings.TrimSuffix(file, ".md")) != ".feature":
			return nil
		}
		content, err := fs.ReadFile(project, file)
		for i, line := range strings.Split(string(content), "\n") {
			if m := heading.FindStringSubmatch(line); m != nil {
				at[place{File: file, Line: i + 1}] = m[1]
				inFile[titled{file, m[1]}]++
				inAll[m[1]]++
			}
		}
		return err
	})
	titles := Titles{}
	for p, title := range at {
		prefix := ""
		if inFile[titled{p.File, title}] > 1 {
			prefix = p.String() + ":"
		} else if inAll[title] > 1 || title == "" {
			prefix = p.File + ":"
		}
		titles[p.String()] = fmt.Sprintf("%s%q", prefix, title)
	}
	return titles, err
}
