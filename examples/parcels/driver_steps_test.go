package parcels_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cucumber/godog"
)

// driverSteps says what manifestSteps says, in other words and through glue of its own.
func driverSteps(sc *godog.ScenarioContext, w *world) {
	manifest := func(args ...string) error {
		var printed bytes.Buffer
		cmd := exec.Command(binary, args...)
		cmd.Stdin, cmd.Stdout = bytes.NewBufferString(w.stdin), &printed
		cmd.Env = append(os.Environ(), w.env...)
		cmd.Dir = w.dir
		if err := cmd.Run(); cmd.ProcessState == nil {
			return err
		}
		w.exit = cmd.ProcessState.ExitCode()
		w.stdout = printed.String()
		return nil
	}

	sc.Step(`^the driver keys in (\d+) grams for (\w+)$`, func(weight, who string) {
		w.stdin += who + "," + weight + "\n"
	})
	sc.Step(`^the van carries (\d+) kg$`, func(kilos int) {
		w.env = append(w.env, "VAN_GRAMS="+strconv.Itoa(1000*kilos))
	})
	sc.Step(`^today's round is:$`, func(round *godog.Table) error {
		var csv bytes.Buffer
		for _, stop := range round.Rows {
			csv.WriteString(stop.Cells[0].Value + "," + stop.Cells[1].Value + "\n")
		}
		return os.WriteFile(filepath.Join(w.dir, "round.csv"), csv.Bytes(), 0o600)
	})

	sc.Step(`^the driver prints the manifest$`, func() error { return manifest() })
	sc.Step(`^the driver prints today's round$`, func() error { return manifest("-in", "round.csv") })

	sc.Step(`^the van may leave$`, func() error {
		if w.exit != 0 {
			return fmt.Errorf("manifest exited with %d", w.exit)
		}
		return nil
	})
	sc.Step(`^the load weighs (\d+) grams$`, func(weight string) error {
		if strings.Contains(w.stdout, "total: "+weight+" g") {
			return nil
		}
		return fmt.Errorf("the manifest reads %q", w.stdout)
	})
}
