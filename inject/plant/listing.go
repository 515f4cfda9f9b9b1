package plant

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
)

// A listing is a way to name feature files one by one. In its pattern NAME stands for
// a path, and the rewrite gets that path and the one to add as OLD and NEW.
type listing struct {
	extensions       string
	pattern, rewrite string
}

var listings = []listing{
	{".go", `(?m)^(//go:embed (?:.* )?)NAME(\s)`, `${1}OLD NEW${2}`},
	{".go", `(\[\]string\{(?:\s*"[^"]*",)*\s*)"NAME"(\s*[,}])`, `${1}"OLD", "NEW"${2}`},
	{".java .kt", `([ \t]*@Select(?:ClasspathResource|File)\(\s*(?:value\s*=\s*)?)"NAME"(\s*\))`,
		`${1}"OLD"${2}` + "\n" + `${1}"NEW"${2}`},
	{".java .kt", `(\bfeatures\s*=\s*(?:[{\[]|arrayOf\()(?:\s*"[^"]*",)*\s*)"NAME"(\s*)`, `${1}"OLD", "NEW"${2}`},
	{".java", `(\bfeatures\s*=\s*)"NAME"(\s*)`, `${1}{"OLD", "NEW"}${2}`},
	{".java .kt", `((?:FEATURES_PROPERTY_NAME|"cucumber\.features")\s*,\s*value\s*=\s*"(?:[^"]*,\s*)?)NAME([",])`,
		`${1}OLD,NEW${2}`},
	{".properties .xml", `(cucumber\.features\s*[=:>]\s*(?:[^\n<]*,\s*)?)NAME([\s,<]|$)`, `${1}OLD,NEW${2}`},
}

// list makes whatever names the feature file old name the file added too.
func (c *Changes) list(old, added string) error {
	base := path.Base(old)
	skipped, sources := []string{"vendor", "node_modules"}, strings.Fields(".go .java .kt .properties .xml")
	return filepath.WalkDir(c.site.original, func(file string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case e.IsDir() && file != c.site.original && (e.Name()[0] == '.' || slices.Contains(skipped, e.Name())),
			e.IsDir() && c.site.Options.Runners.IsOutput(file):
			return filepath.SkipDir
		case !e.Type().IsRegular() || !slices.Contains(sources, filepath.Ext(file)):
			return nil
		}
		name := tree.Relative(c.site.original, file)
		content, err := c.Read(name)
		if err != nil || !strings.Contains(string(content), base) {
			return err
		}
		text := string(content)
		spellings := regexp.MustCompile(`[\w./:-]*`+regexp.QuoteMeta(base)).FindAllString(text, -1)
		for _, spelt := range slices.Compact(slices.Sorted(slices.Values(spellings))) {
			if c.names(spelt, name, old) {
				text = addTo(text, filepath.Ext(file), spelt, strings.TrimSuffix(spelt, base)+path.Base(added))
			}
		}
		if text != string(content) {
			c.files[name] = []byte(text)
		}
		return nil
	})
}

// names reports whether a path, as it is spelt in a source file, means the feature file.
func (c *Changes) names(spelt, source, feature string) bool {
	spelt = strings.TrimLeft(spelt[strings.LastIndexByte(spelt, ':')+1:], "/")
	beside := path.Join(path.Dir(source), spelt)
	if _, err := os.Stat(filepath.Join(c.site.original, beside)); err == nil {
		return beside == feature
	}
	return strings.HasSuffix("/"+feature, "/"+path.Clean(spelt))
}

func addTo(text, extension, old, added string) string {
	names := strings.NewReplacer("OLD", strings.ReplaceAll(old, "$", "$$"), "NEW", strings.ReplaceAll(added, "$", "$$"))
	for _, l := range listings {
		if slices.Contains(strings.Fields(l.extensions), extension) {
			pattern := regexp.MustCompile(strings.Replace(l.pattern, "NAME", regexp.QuoteMeta(old), 1))
			text = pattern.ReplaceAllString(text, names.Replace(l.rewrite))
		}
	}
	return text
}
