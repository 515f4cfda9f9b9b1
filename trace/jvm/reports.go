package jvm

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/putback"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

// A rerun reports the scenarios that it leaves out as passed. A report is known by
// its place, by how it begins, or by the setting of a Cucumber plugin.
var (
	reportPlaces = []string{
		`(^|/)((surefire|failsafe)-reports|allure-results)/`,
		`(^|/)(target|build)/(test-results|jacoco|reports/tests|(reports|site)/(jacoco[^/]*|serenity))/`,
		`(^|/)(target|build)/(reports/)?cucumber([-_]html)?([-_]?reports?)?(/|\.(html|json|ndjson|xml)$)`,
	}
	reportEndings = []string{".xml", ".json", ".ndjson", ".html", ".exec", ".txt", ".log", ".out"}
	reportStart   = regexp.MustCompile(strings.Join([]string{
		`\A(<\?xml[^>]*>)?\s*<(testsuites?|testng-results|failsafe-summary)[\s>]`,
		`\A\[\s*\{\s*"line":\s*\d+,\s*"(elements|uri)":`, // Cucumber's JSON
		`\A\{"meta":\{"protocolVersion"`,                 // its messages
		`<title>Cucumber</title>`,                        // its HTML
		`\A\x01\x{FFFD}\x{FFFD}\x10`,                     // JaCoCo's data; 0xC0 is no UTF-8
		`<!DOCTYPE report PUBLIC "-//JACOCO`,
	}, "|"))
	// pluginSetting matches the name or class of a plugin, and the path that it writes to.
	pluginSetting = regexp.MustCompile(`\b(html|timeline|json|junit|testng|message|rerun|pretty|progress|summary|` +
		`usage|unused|teamcity|(?:[a-z]\w*\.)+[A-Z]\w*):([^\s"',<;]+)`)
	// noReports are the folders of sources and of what is compiled or copied from them.
	noReports = regexp.MustCompile(`(^|/)(\.[^/]+|src|node_modules|testdata|fixtures|(test-)?classes|resources)$`)
)

// pageOfReport matches what the plugins that take a folder put there. It may hold other files too.
const pageOfReport = `(/(index\.html|embedded\d+\.\w+|` +
	`(report|formatter|style|jquery[^/]*|chosen[^/]*|vis[^/]*)\.(js|css|png)))?`

// reports takes the paths in settings from the folder of each module.
func reports(o runner.Config) putback.Reports {
	b := findBuild(o.Dir)
	r := putback.Reports{Root: b.root, Skip: noReports, Endings: reportEndings, Start: reportStart}
	settings := strings.Join(o.Command, " ") + "\n" + b.cucumberSettings()
	places := slices.Clone(reportPlaces)
	for _, module := range b.modules() {
		r.Named = append(r.Named, putback.Mentioned(module, settings)...)
		for _, m := range pluginSetting.FindAllStringSubmatch(settings, -1) {
			path := m[2]
			if !filepath.IsAbs(path) {
				path = filepath.Join(module, path)
			}
			place := "^" + regexp.QuoteMeta(strings.ToValidUTF8(tree.Relative(b.root, path), ""))
			if m[1] == "html" || m[1] == "timeline" {
				place += pageOfReport
			}
			places = append(places, place+"$")
		}
	}
	r.Place = regexp.MustCompile(strings.Join(places, "|"))
	return r
}

func (b build) modules() []string {
	folders := []string{b.root}
	walkSources(b.root, func(path string) bool {
		if slices.Contains(buildFiles, filepath.Base(path)) {
			folders = append(folders, filepath.Dir(path))
		}
		return false
	})
	return folders
}

// cucumberSettings joins the texts that may set Cucumber's options.
func (b build) cucumberSettings() string {
	texts := []string{b.buildText()}
	walkSources(b.root, func(path string) bool {
		name := filepath.Base(path)
		if name == "cucumber.properties" || name == "junit-platform.properties" || isSource(name) {
			if text := string(read(filepath.Split(path))); !isSource(name) || startsCucumber.MatchString(text) {
				texts = append(texts, text)
			}
		}
		return false
	})
	return strings.Join(texts, "\n")
}
