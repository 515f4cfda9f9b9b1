package jvm

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

// A rerun reports the scenarios that it leaves out as passed. A report is known by
// its place, by how it begins, or by the setting of a Cucumber plugin.
var (
	reportPlace = regexp.MustCompile(strings.Join([]string{
		`(^|/)((surefire|failsafe)-reports|allure-results)/`,
		`(^|/)(target|build)/(test-results|jacoco|reports/tests|(reports|site)/(jacoco[^/]*|serenity))/`,
		`(^|/)(target|build)/(reports/)?cucumber([-_]html)?([-_]?reports?)?(/|\.(html|json|ndjson|xml)$)`,
	}, "|"))
	reportEndings = []string{".xml", ".json", ".ndjson", ".html", ".exec"}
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

func reports(o runner.Config) runner.Reports {
	b := findBuild(o.Dir)
	named := b.pluginOutputs(o.Command)
	isReport := func(path string) bool {
		rel := b.relative(path)
		return !strings.Contains(filepath.Base(path), "bddup") && (reportPlace.MatchString(rel) || named(rel) ||
			slices.Contains(reportEndings, filepath.Ext(path)) && runner.BeginsAs(path, reportStart))
	}
	skips := func(dir string) bool {
		return noReports.MatchString(b.relative(dir)) && !reportPlace.MatchString(b.relative(dir))
	}
	return runner.Reports{Root: b.root, Skips: skips, Is: isReport}
}

func (b build) relative(path string) string {
	rel, _ := filepath.Rel(b.root, path) // both are absolute
	return filepath.ToSlash(rel)
}

// pluginOutputs returns a test for the files that Cucumber's plugins are set to write. Their
// paths start at the folder of a module.
func (b build) pluginOutputs(command []string) func(rel string) bool {
	settings := pluginSetting.FindAllStringSubmatch(strings.Join(command, " ")+"\n"+b.cucumberSettings(), -1)
	return func(rel string) bool {
		return slices.ContainsFunc(settings, func(m []string) bool {
			module, below, found := strings.Cut("/"+rel, "/"+filepath.ToSlash(filepath.Clean(m[2])))
			isPage := (m[1] == "html" || m[1] == "timeline") && pageOfReport.MatchString(below)
			return found && (below == "" || isPage) && (module == "" || tree.HasAny(b.root+module, buildFiles...))
		})
	}
}

// pageOfReport matches what the plugins that take a folder put there. It may hold other files too.
var pageOfReport = regexp.MustCompile(`^/(index\.html|embedded\d+\.\w+|` +
	`(report|formatter|style|jquery[^/]*|chosen[^/]*|vis[^/]*)\.(js|css|png))$`)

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
