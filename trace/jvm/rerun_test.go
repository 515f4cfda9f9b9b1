package jvm

import (
	"regexp"
	"testing"
)

func TestARerunKeepsTheClassesThatMayStartCucumber(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "Base.java", "package a; @RunWith(Cucumber.class) abstract class Base {}")
	write(t, dir, "ShopIT.java", "package a.b; class ShopIT extends Base {}")
	write(t, dir, "CartTest.java", "package a; class CartTest { @Test void adds() {} }")
	write(t, dir, "Suites.kt", "package a\n@IncludeEngines(\"cucumber\")\nclass TillTest")
	wanted := regexp.MustCompile("^" + suiteClasses(findClasses(dir)) + "$")
	for file, want := range map[string]bool{
		"a/Base.class": true, "a/b/ShopIT.class": true, "a/TillTest.class": true, "a/CartTest.class": false,
	} {
		if got := wanted.MatchString(file); got != want {
			t.Errorf("%s is kept: %v, want %v", file, got, want)
		}
	}
}
