package gherkin

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Karate has no step definitions: its steps are a language that also reads what stands around them.
var (
	karateStep = regexp.MustCompile(`^(def \w+\s*=|configure \w+\s*=|match \S.* (==|!=|!?contains) |` +
		`url ['"]|method (?i:get|post|put|patch|delete)$)|\bkarate\.\w|\bread\(['"]`)
	karateRoute = regexp.MustCompile(
		`\b(pathMatches|methodIs|paramExists|paramValue|typeContains|acceptContains|headerContains|bodyPath)\s*\(`)
	karateResponse = regexp.MustCompile(`^def response\w*\s*=|\bkarate\.proceed\b`)
	karateRequest  = regexp.MustCompile(`^method\s`)
	karateTitle    = regexp.MustCompile(`\bkarate\.(scenario|info)\b`)
	karateSelf     = regexp.MustCompile(`\bkarate\.(feature|setup)|\bread\(['"]@`)
	// karateFile matches where a file is named. It is found from the feature's folder, unless on the class path.
	karateFile = regexp.MustCompile(
		`\b(read(As\w+)?|karate\.(call\w*|start|toAbsolutePath|toJavaFile))\s*[(:]\s*(['"]classpath:)?`)
)

// A karate is a feature file of Karate's.
type karate struct {
	name string
	// mock is set if the file is a server, and each title the condition of a route.
	mock bool
}

// karateIn returns nil for a file that is another runner's.
func karateIn(name string, doc *document, known bool) *karate {
	routes, responds, requests := false, false, false
	for _, s := range doc.sections {
		routes = routes || s.kind == scenarioLine && strings.Contains(s.name, "(") && karateRoute.MatchString(s.name)
		known = known || routes || slices.ContainsFunc(s.steps, isKarateStep)
	}
	if !known {
		return nil
	}
	for _, s := range doc.sections {
		for _, step := range s.steps {
			responds = responds || karateResponse.MatchString(step.Text)
			requests = requests || karateRequest.MatchString(step.Text)
		}
	}
	return &karate{name, routes || responds && !requests}
}

func isKarateStep(s Step) bool {
	// The pattern is slow, and most suites have none of its marks.
	marked := strings.ContainsAny(s.Text, "=(") || strings.HasPrefix(s.Text, "url ") ||
		strings.HasPrefix(s.Text, "method ") || strings.HasPrefix(s.Text, "match ") ||
		strings.Contains(s.Text, "karate.")
	return marked && karateStep.MatchString(s.Text)
}

// interpret notes what Karate takes from a scenario besides its steps.
func (k *karate) interpret(sc *Scenario, s *section) {
	code := karateCode(sc.Steps)
	if k.mock || karateTitle.MatchString(code) {
		sc.title = "title: " + sc.Name
		for _, line := range s.description {
			sc.title += "\n" + line.text
		}
	}
	switch {
	case slices.Contains(sc.Tags, "@ignore") || slices.Contains(sc.Tags, "@setup"):
		sc.place = fmt.Sprint(k.name, ":", sc.Line) // other scenarios call it, by its file, tag or name
	case k.mock || karateSelf.MatchString(code):
		sc.place = k.name
	case slices.ContainsFunc(karateFile.FindAllString(code, -1), isRelative):
		sc.place = path.Dir(k.name)
	}
}

func isRelative(mention string) bool { return !strings.HasSuffix(mention, "classpath:") }

func karateCode(steps []Step) string {
	var parts []string
	for _, step := range steps {
		parts = append(append(parts, step.Text), slices.Concat(step.Table...)...)
		if step.DocString != nil {
			parts = append(parts, step.DocString.Content)
		}
	}
	return strings.Join(parts, "\n")
}
