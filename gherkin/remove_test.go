package gherkin_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/bddup/bddup/gherkin"
)

// In these files "-" marks a line that must go, and "x" the line of a scenario to remove.
var removals = map[string]string{
	"tags and comments": `
 Feature: Café
 
   # stands alone
-
-  # about it
-  @a
-
-  @b
x  Scenario: One
-    Given a note
-      """
-      @not a tag
-      # not a comment
-      """
 
   # a heading
 
   # about the next
   Scenario: Two
     Given a cart`,
	"the comments of others": `
 Feature: F
   Scenario: One
     Given 1
     # on the step above
x  Scenario: Two
-    Given 2
-    # on its own step
-#    Then 2
   # on the next
 
   # ---- Large numbers ----
x  Scenario: Three
-    Given 3
 #  Scenario: Parked
 #    Given 4
 
   # Scenario: Parked too
   #   Given 5
x  Scenario: Six
-    Given 6
 
-  # When this fails, call Finance
-  @a
-  # @b
x  Scenario: Seven
-    Given 7
   Scenario: Eight
     Given 8`,
	"a row's comment, a parked row and an unfinished outline": `
 Feature: F
   Scenario Outline: O
     Given <n>
     Examples:
       | n |
-      # one is special
x      | 1 |
       # | 2 |
   Scenario Outline: P
     Given <n>
-    Examples:
-      | n |
x      | 3 |
     Examples: to come
       | n |`,
	"the prose of a file and a rule without scenarios": `
 # Copyright
 Feature: F
   Rule: R
     Agreed with Finance.
-
x    Scenario: One
-      Given 1`,
	"a row, and a block that is left empty": `
 Feature: F
   Scenario Outline: O
     Given <n>
     Examples:
       | n |
x      | 1 |
       | 2 |
-
-    @more
-    Examples:
-      | n |
x      | 3 |`,
	"an outline and a rule that are left empty": `
 Feature: F
   Scenario: Stays
     Given 0
-
-  Rule: R
-    Background:
-      Given a till
-    Scenario Outline: O
-      Given <n>
-      Examples:
-        | n |
x        | 1 |
 
   Rule: S
     Scenario: Stays too
       Given 2`,
}

func TestRemoveKeepsAllOtherBytes(t *testing.T) {
	project := gherkin.Open(t.TempDir(), gherkin.Options{})
	encodings := map[string]func(string) string{
		"LF":   func(s string) string { return s },
		"CRLF": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":   func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"UTF-16": func(s string) string {
			var b []byte
			for _, u := range utf16.Encode([]rune("\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n"))) {
				b = append(b, byte(u), byte(u>>8))
			}
			return string(b)
		},
	}
	for name, marked := range removals {
		var before, want string
		var lines []int
		for i, line := range strings.Split(marked, "\n")[1:] {
			if before += line[1:] + "\n"; line[0] == ' ' {
				want += line[1:] + "\n"
			} else if line[0] == 'x' {
				lines = append(lines, i+1)
			}
		}
		for encoding, encode := range encodings {
			got, err := project.Remove("a.feature", []byte(encode(before)), lines)
			if err != nil || string(got) != encode(want) {
				t.Errorf("%s, %s: %v\n%s", name, encoding, err, got)
			}
		}
	}
}

func TestRemoveTheLastScenarioOrNone(t *testing.T) {
	project := gherkin.Open(t.TempDir(), gherkin.Options{})
	content := []byte("Feature: F\n  Scenario: One\n    Given a cart\n")
	if got, err := project.Remove("a.feature", content, []int{2}); got != nil || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := project.Remove("a.feature", content, []int{3}); err == nil {
		t.Error("a line with no scenario was accepted")
	}
}
