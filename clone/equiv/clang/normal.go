package clang

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	irLocal    = regexp.MustCompile(`"[^"]*"|[%@][-\w$.]+|^[-\w$.]+:`)
	irIgnored  = regexp.MustCompile(`(,? ![\w.]+ !\d+| #\d+| +; preds = [^"]*)+$`)
	irTypeName = regexp.MustCompile(`^%(struct|union)\.`)
)

// normal returns a digest of the IR without the names of functions, constants and locals. Variables keep theirs.
func (c *closure) normal() string {
	digest := sha256.New()
	for _, s := range c.symbols {
		locals := map[string]int{}
		rename := func(name string) string {
			named := func(o placed) bool { return o.name == name[1:] && (o.unit == s.unit || !o.local) }
			switch i := slices.IndexFunc(c.symbols, named); {
			case name[0] == '@' && i >= 0 && (c.symbols[i].function || c.symbols[i].constant):
				return fmt.Sprint("@", i)
			case name[0] == '@' || name[0] == '"':
				return name
			case irTypeName.MatchString(name):
				return name + strings.Join(s.unit.plain.types, "\n")
			}
			if name = strings.Trim(name, "%:"); locals[name] == 0 {
				locals[name] = len(locals) + 1
			}
			return fmt.Sprint("%", locals[name])
		}
		for _, line := range s.lines {
			if !strings.Contains(line, "@llvm.dbg.") {
				line = irIgnored.ReplaceAllString(strings.TrimSuffix(line, " {"), "")
				digest.Write([]byte(irLocal.ReplaceAllStringFunc(line, rename) + "\n"))
			}
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}
