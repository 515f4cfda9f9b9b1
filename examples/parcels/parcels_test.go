package parcels_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/cucumber/godog"
)

var (
	options = godog.Options{Format: "progress", Strict: true}
	binary  string
)

func TestMain(m *testing.M) {
	godog.BindFlags("godog.", flag.CommandLine, &options)
	code, err := buildAndRun(m)
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (code int, err error) {
	dir, err := os.MkdirTemp("", "parcels-bin")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	binary = filepath.Join(dir, "manifest")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "./cmd/manifest")
	if out, err := build.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("go build: %w\n%s", err, out)
	}
	return m.Run(), nil
}

func TestFeatures(t *testing.T) {
	options.TestingT = t
	suite := godog.TestSuite{ScenarioInitializer: steps, Options: &options}
	if suite.Run() != 0 {
		t.Fatal("features failed")
	}
}

// world is what the steps of one scenario share.
type world struct {
	server *httptest.Server
	id     string // of the parcel booked last
	code   int
	reply  map[string]any

	dir    string
	env    []string
	stdin  string
	stdout string
	exit   int
}

func steps(sc *godog.ScenarioContext) {
	w := &world{}
	sc.Before(func(ctx context.Context, _ *godog.Scenario) (_ context.Context, err error) {
		w.dir, err = os.MkdirTemp("", "parcels")
		return ctx, err
	})
	sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) {
		if w.server != nil {
			w.server.Close()
		}
		return ctx, os.RemoveAll(w.dir)
	})
	w.depotSteps(sc)
	w.manifestSteps(sc)
	kioskSteps(sc, w)
	driverSteps(sc, w)
}

func expect[T comparable](got, want T) error {
	if got != want {
		return fmt.Errorf("got %v, want %v", got, want)
	}
	return nil
}
