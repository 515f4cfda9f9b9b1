package probe

import "embed"

// Source holds this package's files, for the overlay. The overlay leaves this
// one out.
//
//go:embed *.go
var Source embed.FS
