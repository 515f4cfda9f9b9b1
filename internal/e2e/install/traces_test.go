//go:build install && unix

package install_test

import (
	"strconv"
	"testing"
)

const key = "0123456789abcdef0123456789abcdef"

func TestStoredTracesExample(t *testing.T) {
	const file = "github-stored-traces.yml"
	f, secrets := pullRequest(t), values{"secrets.BDDUP_KEY": key}
	f.job(0, file, "store", secrets)
	f.job(0, file, "check", secrets)
	f.addTwin()
	log := f.job(1, file, "check", secrets).log
	requireCount(t, log, "::error file=features/twin.feature,", 1)
	requireCount(t, log, "bddup: ", 1)
	requireText(t, log, "in changed features")

	f.write("library/new.go", "package library\n")
	log = f.job(1, file, "check", secrets).log
	requireCount(t, log, "::error file=features/twin.feature,", 1)
	requireText(t, log, "bddup: Reran ")
}

func TestShardsExample(t *testing.T) {
	const file = "github-shards.yml"
	f := example(t, "lending")
	for _, shard := range []string{"1", "2"} {
		f.job(0, file, "trace", values{"matrix.shard": shard, "strategy.job-total": "2", "secrets.BDDUP_KEY": key})
	}
	requireOutputs(t, f.job(1, file, "check", nil), "1", strconv.Itoa(duplicates))
}

func TestLeastSetExample(t *testing.T) {
	const file = "github-least-set.yml"
	f := example(t, "lending")
	requireText(t, f.job(0, file, "push", nil).log, "example.com/lending")
	requireText(t, f.job(0, file, "night", nil).log, "sh least/run.sh")
	f.write("least/skip.txt", "(\n")
	requireText(t, f.job(1, file, "push", nil).log, "-test.skip")
}
