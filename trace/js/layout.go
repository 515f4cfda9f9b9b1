package js

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/putback"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

var code = regexp.MustCompile(`\.([cm]?[jt]s|[jt]sx)$`)

var layout = runner.Layout{
	Tools:      regexp.MustCompile(`^(node|npm|npx|pnpm|yarn|cucumber-js)(\.\w+)?$`),
	BuildFiles: []string{"package.json"},
	Code:       code,
	Outlined:   code.MatchString,
	Inputs:     regexp.MustCompile(`(^|/)(package(-lock)?\.json|[jt]sconfig[^/]*\.json|yarn\.lock|pnpm-lock\.yaml)$`),
	Outputs:    map[string]string{"node_modules": "package.json", "coverage": "package.json"},
	Installed:  []string{"node_modules/.package-lock.json", "node_modules/.modules.yaml", "node_modules/.yarn-*"},
	Needs:      func(dir string) []string { return openProject(dir).roots(runner.Config{})[1:] },
	FromAbove:  fromAbove,
	Reports:    reports,
}

// fromAbove has npm find the package, since the folder above may have a suite of its own, or none.
func fromAbove(o runner.Config, top string) runner.Config {
	above := runner.Config{Dir: top, API: o.API, Glue: o.Glue}
	if script := openProject(o.Dir).testScript(); len(o.Command) == 0 && script != "" {
		above.Command = []string{"npm", "--prefix", tree.Relative(top, o.Dir), "run", script}
	}
	return above
}

// A rerun reports only some scenarios. The probe drops the formats that are only for people. The
// others are known by their place, by how they begin, or by the setting of a formatter.
var (
	reportPlaces = []string{
		`(^|/)(allure-(results|report)|\.nyc_output|(cucumber|playwright|html)[-_]reports?|test-results)/`,
		`^(.*/)?coverage/(lcov|clover|cobertura|coverage-|tmp/)`, `(^|/)reports?/.*\.(html|png|css|map)$`,
	}
	reportStart = regexp.MustCompile(strings.Join([]string{
		`\A(<\?xml[^>]*>)?\s*<testsuites?[\s>]`,
		`\A\[\s*\{\s*"(description|keyword|elements)":`, // Cucumber's JSON
		`\A\{"meta":\{"protocolVersion"`,                // its messages
		`<title>[^<]*Cucumber[^<]*</title>`,
	}, "|"))
	// formatSetting matches a formatter and the path that it writes to, as a text or as a pair.
	formatSetting = regexp.MustCompile(`\b(?:json|message|[\w/@.-]*(?:format|report)[\w/.-]*)` +
		`(?:"?:"?|["'], *["'])([^\s"'` + "`" + `,;\\]+\.\w+)`)
	noReports = regexp.MustCompile(`(^|/)(\.git|\.yarn|src|node_modules|testdata|fixtures)$`)
)

func reports(o runner.Config) putback.Reports {
	p := openProject(o.Dir)
	texts := slices.Concat(o.Command, slices.Sorted(maps.Values(p.Scripts)))
	for _, name := range configurations {
		content, _ := os.ReadFile(filepath.Join(p.dir, name)) // a project has one at most
		texts = append(texts, string(content))
	}
	settings, places := strings.Join(texts, "\n"), slices.Clone(reportPlaces)
	for _, m := range formatSetting.FindAllStringSubmatch(settings, -1) {
		path := m[1]
		if !filepath.IsAbs(path) {
			path = filepath.Join(p.dir, path)
		}
		if !code.MatchString(path) {
			places = append(places, "^"+regexp.QuoteMeta(strings.ToValidUTF8(tree.Relative(p.root, path), ""))+"$")
		}
	}
	return putback.Reports{
		Root: p.root, Skip: noReports, Place: regexp.MustCompile(strings.Join(places, "|")),
		Endings: []string{".xml", ".json", ".ndjson", ".html"}, Start: reportStart,
		Named: putback.Mentioned(p.dir, settings),
	}
}
