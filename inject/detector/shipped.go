package detector

import (
	"slices"
	"strings"
)

var (
	cpd = Tool{
		Words: strings.Fields("pmd cpd --dir {dir} --language {language} --minimum-tokens {tokens} --format xml " +
			"--no-fail-on-violation --no-fail-on-error --encoding UTF-8"),
		languages: map[string]string{"c": "cpp", "csharp": "cs", "gherkin": "gherkin", "go": "go", "java": "java"},
		parse:     parseXML,
		install:   "install PMD 7.3 or later, as with: micromamba install -c conda-forge pmd",
		version:   asked("--version"),
	}
	jscpd = Tool{
		Words: strings.Fields("jscpd {dir} --format {language} --min-tokens {tokens} --min-lines 1 " +
			"--max-lines 1000000 --max-size 100mb --no-gitignore --absolute --silent " +
			"--reporters json --output {scratch}"),
		languages: map[string]string{"c": "c,c-header", "csharp": "csharp", "gherkin": "gherkin", "go": "go", "java": "java"},
		report:    "jscpd-report.json",
		parse:     parseJSCPD,
		install:   "install it with: npm install --global jscpd@5",
		version:   asked("--version"),
	}
	// own runs as a child like the others, so that its time and memory are measured alike.
	own = Tool{
		Words: strings.Fields(self + " clones {dir} --language {language} --granularity {granularity} " +
			"--min-lines {lines} --format json"),
		languages: map[string]string{"c": "c", "csharp": "csharp", "go": "go", "java": "java"},
		parse:     parseOwn,
		install:   "the system does not say where bddup is",
		version:   built,
	}
)

// The tuned tools look for renamed and edited clones too, as far as each can.
var shipped = map[string]Tool{
	"basic":       own.with("--variant basic"),
	"flexible":    own.with("--variant flexible"),
	"full":        own.with("--variant full"),
	"cpd":         cpd,
	"cpd-tuned":   cpd.with("--ignore-identifiers --ignore-literals"),
	"jscpd":       jscpd,
	"jscpd-tuned": jscpd.with("--mode weak --ignore-identifiers=blind --ignore-literals --max-gap-lines 3 --similarity=0.7"),
	"sim": {
		Words:     strings.Fields("sim_{language} -r{tokens} -d -T -R"),
		languages: map[string]string{"c": "c", "java": "java"},
		parse:     parseSim,
		install:   "install it with: apt-get install similarity-tester",
		version:   asked("-v"),
	},
	"dupl": {
		Words:     strings.Fields("dupl -vendor -threshold {tokens}"),
		languages: map[string]string{"go": "go"},
		parse:     parseDupl,
		install:   "install it with: go install github.com/mibk/dupl@latest",
		version:   built,
	},
}

func (t Tool) with(flags string) Tool {
	t.Words = slices.Concat(t.Words, strings.Fields(flags))
	return t
}

// Variants lists the shipped tools that are bddup's own.
func Variants() []string { return []string{"basic", "flexible", "full"} }
