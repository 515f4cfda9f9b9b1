//go:build !bundled

package bundled

import "embed"

var libraries embed.FS
