// Package page embeds the browser page, which is built from the sources in web/.
package page

import (
	"embed"
	"io/fs"
)

//go:embed dist
var built embed.FS

// Files holds index.html and the files that it loads. The page routes by the
// fragment of its address, so no other path need lead to index.html.
var Files, _ = fs.Sub(built, "dist") // Sub fails only on a malformed name
