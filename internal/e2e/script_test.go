//go:build unix

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bddup/bddup/internal/e2e"
)

// environment is what every script starts with.
var environment []string

// inherited matches the variables with which the toolchains find their caches and registries.
var inherited = regexp.MustCompile(`^(HOME|USER|GO\w*|CGO_\w+|CC|CXX|XDG_\w+|SSL_CERT_\w+|NETRC|JAVA_HOME|MAVEN_\w+|GRADLE_\w+|NODE_EXTRA_CA_CERTS|(?i:npm_config_\w+|\w+_proxy))=`)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "bddup-e2e-")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }() // it is in the temporary folder
		environment, err = e2e.Install(dir)
	}
	if err != nil {
		panic(fmt.Errorf("cannot install bddup: %w", err))
	}
	environment = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return !inherited.MatchString(v) }), environment...)
	// Java's runs are too short for the optimising compiler to pay. Every JVM reads
	// this variable, which leaves JAVA_TOOL_OPTIONS to bddup and the scripts.
	environment = append(environment, "_JAVA_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC", "NEWEST_JDK="+e2e.NewestJDK())
	m.Run()
}

func TestScripts(t *testing.T) {
	topics, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, topic := range topics {
		if !topic.IsDir() {
			continue
		}
		t.Run(topic.Name(), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir: filepath.Join("testdata", topic.Name()), RequireExplicitExec: true, RequireUniqueNames: true,
				Cmds: commands,
				Setup: func(env *testscript.Env) error {
					env.Vars = append(env.Vars, environment...)
					env.Values[stateKey{}] = &state{env: env.Vars}
					return nil
				},
			})
		})
	}
}
