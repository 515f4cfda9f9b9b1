// Package features_test runs bddup's own specification against the built program.
package features_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cucumber/godog"

	"github.com/bddup/bddup/internal/e2e"
)

func TestFeatures(t *testing.T) {
	home := t.TempDir()
	env, err := e2e.Install(home)
	if err != nil {
		t.Fatal(err)
	}
	// These scenarios build with the machine's own GOFLAGS, as users do.
	env = slices.DeleteFunc(env, func(v string) bool { return strings.HasPrefix(v, "GOFLAGS=") })
	suite := godog.TestSuite{
		ScenarioInitializer: func(sc *godog.ScenarioContext) {
			u := &user{bin: filepath.Join(home, "bin"), env: env}
			sc.Before(func(ctx context.Context, _ *godog.Scenario) (_ context.Context, err error) {
				u.dir, err = os.MkdirTemp(home, "project-")
				return ctx, err
			})
			u.register(sc)
		},
		Options: &godog.Options{Format: "progress", Paths: []string{"."}, Strict: true, NoColors: true, TestingT: t},
	}
	if status := suite.Run(); status != 0 {
		t.Fatalf("godog's status is %d", status)
	}
}
