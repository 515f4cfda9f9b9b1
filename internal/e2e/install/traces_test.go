//go:build install && unix

package install_test

import (
	"strconv"
	"testing"
)

func TestStoredTracesExample(t *testing.T) {
	const file = "github-stored-traces.yml"
	f := pullRequest(t)
	f.job(0, file, "store", nil)
	f.job(0, file, "check", nil)
	f.addTwin()
	log := f.job(1, file, "check", nil).log
	requireCount(t, log, "::error file=features/twin.feature,", 1)
	requireCount(t, log, "bddup: ", 0)

	f.write("library/new.go", "package library\n")
	log = f.job(1, file, "check", nil).log
	requireCount(t, log, "::error file=features/twin.feature,", 1)
	requireText(t, log, "main.xml.gz is stale")
}

func TestShardsExample(t *testing.T) {
	const file = "github-shards.yml"
	f := example(t, "lending")
	for _, shard := range []string{"1", "2"} {
		f.job(0, file, "trace", values{"matrix.shard": shard, "strategy.job-total": "2"})
	}
	requireOutputs(t, f.job(1, file, "check", nil), "1", strconv.Itoa(duplicates))
}
