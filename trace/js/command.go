package js

import (
	"cmp"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
)

var (
	cucumberProgram = regexp.MustCompile(`(^|[/\\])cucumber-js(\.cmd)?$|[/\\]bin[/\\]cucumber\.js$`)
	// scriptRunners take the names of scripts.
	scriptRunners = regexp.MustCompile(`^(npm|pnpm|yarn|run-s|run-p|npm-run-all2?)$`)
	// launchers only start what follows them.
	launchers = regexp.MustCompile(`^(\w+=.*|node|npx|env|cross-env|tsx|ts-node|dotenv|pnpm|yarn)$`)
	// builders leave nothing running that the scenarios could need, and undo nothing that they do.
	builders   = regexp.MustCompile(`^(tsc|tsup|babel|swc|esbuild|eslint|prettier|standard|echo)$`)
	otherTests = regexp.MustCompile(`^(jest|mocha|vitest|ava|tap|karma|eslint|prettier.*|standard|xo)$`)
	// special scripts run a part of the suite, wait for a person, or send the results somewhere.
	special = regexp.MustCompile(
		`debug|watch|wip|focus|only|dry|rerun|smoke|headed|usage|publish|prod(uction)?\b|staging`)
	separators = regexp.MustCompile(`&&|\|\||[;|\n]`)
)

// testCommand returns the given command, or else the project's script for cucumber-js, or else that alone.
func (p project) testCommand(given []string) ([]string, error) {
	if len(given) > 0 {
		return given, nil
	}
	script, installed := p.testScript(), p.installed()
	switch {
	case p.hasPlugAndPlay():
		return []string{"yarn", "run", cmp.Or(script, "cucumber-js")}, nil
	case installed == "":
		return nil, errNotInstalled
	case script == "":
		program := filepath.Join(installed, "bin", "cucumber.js")
		if !tree.HasAny(installed, "bin/cucumber.js") {
			program = filepath.Join(installed, "bin", "cucumber-js")
		}
		return []string{"node", tree.Relative(p.dir, program)}, nil
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return nil, fmt.Errorf("npm is not on PATH; install it, or give the command for the script %q after --", script)
	}
	return []string{"npm", "run", script}, nil
}

// testScript returns the script that runs the suite most plainly, or "".
func (p project) testScript() string {
	faults := map[string]int{}
	for name := range p.Scripts {
		commands := p.expand(name, nil)
		isHook := p.Scripts[strings.TrimPrefix(strings.TrimPrefix(name, "pre"), "post")] != "" &&
			(strings.HasPrefix(name, "pre") || strings.HasPrefix(name, "post"))
		if isHook || !slices.ContainsFunc(commands, runsCucumber) || !isAboutTests(name, p.Scripts[name]) {
			continue
		}
		if faults[name] = 0; special.MatchString(name) {
			faults[name] += 2
		}
		if slices.ContainsFunc(slices.Concat(commands...), otherTests.MatchString) {
			faults[name]++
		}
	}
	names := slices.SortedFunc(maps.Keys(faults), func(a, b string) int {
		return cmp.Or(faults[a]-faults[b], len(a)-len(b), strings.Compare(a, b))
	})
	if len(names) == 0 || faults[names[0]] >= 2 {
		return ""
	}
	return names[0]
}

var testWords = regexp.MustCompile(`(?i)test|cucumber|cuke|bdd|e2e|feature|accept|integration|spec|behav|scenario`)

// isAboutTests keeps bddup from starting a script that tests only on its way to a release.
func isAboutTests(name, script string) bool {
	isOnlyCucumber := !separators.MatchString(script) && runsCucumber(strings.Fields(script))
	return isOnlyCucumber || testWords.MatchString(name)
}

func runsCucumber(words []string) bool {
	return slices.ContainsFunc(words, cucumberProgram.MatchString)
}

// expand returns the commands of a script and of those that it starts, as words. It only guesses at the shell.
func (p project) expand(name string, callers []string) (commands [][]string) {
	if slices.Contains(callers, name) {
		return nil
	}
	for _, part := range []string{"pre" + name, name, "post" + name} {
		for _, command := range separators.Split(p.Scripts[part], -1) {
			words := strings.Fields(strings.NewReplacer(`"`, " ", `'`, " ").Replace(command))
			commands = append(commands, p.expandCommand(words, append(callers, name))...)
		}
	}
	return commands
}

func (p project) expandCommand(words, callers []string) (commands [][]string) {
	i := slices.IndexFunc(words, scriptRunners.MatchString)
	if i >= 0 && !slices.ContainsFunc(words[:i], func(word string) bool { return !launchers.MatchString(word) }) {
		for _, word := range words[i+1:] {
			if word == "--" {
				break
			}
			for _, name := range slices.Sorted(maps.Keys(p.Scripts)) {
				if matches, _ := path.Match(word, name); matches {
					commands = append(commands, p.expand(name, callers)...)
				}
			}
		}
	}
	if len(commands) == 0 && len(words) > 0 {
		return [][]string{words}
	}
	return commands
}

// onlyRunsCucumber reports whether a command at most builds, and then runs cucumber-js once.
// A rerun can then start that process alone.
func (p project) onlyRunsCucumber(command []string) bool {
	commands := p.expandCommand(command, nil)
	for i, words := range commands {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, "&") }) {
			return false
		}
		if i < len(commands)-1 && !builders.MatchString(words[0]) {
			return false
		}
	}
	last := commands[len(commands)-1]
	return runsCucumber(last) && (cucumberProgram.MatchString(last[0]) || startsPlainly(last))
}

// startsPlainly reports whether no program before cucumber-js may start a server, or wait for one.
func startsPlainly(words []string) bool {
	for i, word := range words[:slices.IndexFunc(words, cucumberProgram.MatchString)] {
		isOption := strings.HasPrefix(word, "-") || i > 0 && strings.HasPrefix(words[i-1], "-")
		if !isOption && !launchers.MatchString(filepath.Base(word)) && !launchers.MatchString(word) {
			return false
		}
	}
	return true
}
