package e2e

import (
	"embed"

	"golang.org/x/tools/txtar"
)

//go:embed testdata/*.txtar
var archives embed.FS

// Include puts the files of testdata/NAME.txtar into dir. Files that are there
// already stay, so a test spells out only those in which it differs.
func Include(name, dir string) error {
	archive, err := archives.ReadFile("testdata/" + name + ".txtar")
	if err != nil {
		return err
	}
	return writeMissing(dir, txtar.Parse(archive).Files)
}
