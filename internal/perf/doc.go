// Package perf holds the benchmarks that scripts/benchmark runs, and nothing else.
//
// Each sets bddup against a peer or a baseline by turns, so that the machine's
// load falls on both, and reports the ratio. None fails for being slow; one fails
// if what it measured did not do the work.
package perf
