package gherkin

// The limits hold for each file. They lie far above real suites and keep a
// generated or corrupt file from exhausting memory. docs/limits.md lists them.
const (
	maxFileBytes = 32 << 20
	maxLines     = 1_000_000
	maxItems     = 2_000_000 // table cells and tags, which cost far more than their bytes
	maxScenarios = 200_000
	maxExpansion = 256 << 20 // bytes, with Backgrounds and Examples rows written out
	maxSearch    = 1 << 30   // bytes searched for placeholders

	maxErrors   = 10
	maxWarnings = 100
)

func fileTooLarge() *Problem {
	return problemAt(0, "the file is larger than %d MiB; split it", maxFileBytes>>20)
}
