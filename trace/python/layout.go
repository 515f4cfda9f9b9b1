package python

import (
	"regexp"
	"strings"

	"github.com/bddup/bddup/internal/sys/putback"
	"github.com/bddup/bddup/trace/runner"
)

func layout(tool string) runner.Layout {
	return runner.Layout{
		Tools: regexp.MustCompile(`^` + tool + `(\.exe)?$`),
		BuildFiles: []string{
			"pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "Pipfile", "manage.py", "behave.ini", "pytest.ini",
		},
		Code: regexp.MustCompile(`\.py$`),
		Inputs: regexp.MustCompile(`(^|/)(pyproject\.toml|setup\.cfg|(tox|behave|pytest)\.ini|\.behaverc|` +
			`(poetry|uv|Pipfile)\.lock|requirements[^/]*\.txt)$`),
		Outlined: func(file string) bool { return strings.HasSuffix(file, ".py") },
		Outputs: map[string]string{
			"__pycache__": "*", "venv": "venv/pyvenv.cfg", "env": "env/pyvenv.cfg", "htmlcov": "htmlcov/index.html",
		},
		Installed: []string{"lib/python*/*-packages/*-info", "*env/lib/python*/site-packages/*-info"},
		Reports:   reports,
	}
}

// A run of some scenarios would leave reports of only those. A report is known by
// its place, by how it begins, or by the option that asks for it.
var (
	reportPlaces = `(^|/)(allure[-_](results|report)|htmlcov)/|(^|/)(\.coverage(\..*)?|rerun[^/]*\.features?)$`
	reportStart  = regexp.MustCompile(strings.Join([]string{
		`\A(<\?xml[^>]*>)?\s*(<testsuites?[\s>]|<coverage\s)`,
		`\A\[\s*\{\s*"(keyword|elements|description)":`, // Cucumber's JSON, and behave's
		`<title[^>]*>[^<]*([Rr]eport|[Bb]ehave)[^<]*</title>`,
	}, "|"))
	// Not after "-o" alone, which sets an option of pytest.
	reportOption = regexp.MustCompile(`(?:outfiles?|junit-?xml|cucumber-?json|--html|report-log|log[-_]file|` +
		`(?:-f|--format)[ =]\S+ -o)["']?[\s=,\[]+["']?([\w./-]+)`)
	noReports = regexp.MustCompile(`(^|/)(\.[^/]+|v?env|src|site-packages|node_modules|testdata|test_files|fixtures)$`)
)

func reports(o runner.Config) putback.Reports {
	settings, places := strings.Join(o.Command, " "), reportPlaces
	for _, name := range append([]string{"pytest.ini"}, behaveSettings...) {
		settings += "\n" + string(project{o.Dir}.read(name))
	}
	for _, m := range reportOption.FindAllStringSubmatch(settings, -1) {
		places += "|^" + regexp.QuoteMeta(strings.TrimPrefix(m[1], "./")) + "$"
	}
	return putback.Reports{
		Root: o.Dir, Skip: noReports, Place: regexp.MustCompile(places), Start: reportStart,
		Endings: []string{".xml", ".json", ".html"}, Named: putback.Mentioned(o.Dir, settings),
	}
}
