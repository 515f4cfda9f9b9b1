package query

import (
	"fmt"
	"testing"

	"github.com/cucumber/godog"
)

func steps(sc *godog.ScenarioContext) {
	var table *Table
	var total int64
	sc.Step(`^a table of (\d+) rows$`, func(size int) { table = NewTable(size) })
	sc.Step(`^I sum "(.*)"$`, func(query string) (err error) {
		total, err = table.Sum(query)
		table = nil // godog keeps each step's function until the suite ends
		return err
	})
	sc.Step(`^the total is (-?\d+)$`, func(want int64) error {
		if total != want {
			return fmt.Errorf("the total is %d", total)
		}
		return nil
	})
}

func TestFeatures(t *testing.T) {
	options := &godog.Options{Format: "progress", Strict: true}
	if (godog.TestSuite{ScenarioInitializer: steps, Options: options}).Run() != 0 {
		t.Fail()
	}
}
