//go:build bundled

package bundled

import "embed"

//go:embed libraries
var libraries embed.FS
