package e2e

import (
	_ "embed"

	"golang.org/x/tools/txtar"
)

//go:embed testdata/shop.txtar
var shop []byte

// WriteShop puts the suite of testdata/shop.txtar into dir. Files that are
// there already stay, so a test spells out only those in which it differs.
func WriteShop(dir string) error { return writeMissing(dir, txtar.Parse(shop).Files) }
