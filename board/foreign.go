package board

import (
	"errors"
	"regexp"
)

const formats = "Sortie reads maps in the Conquest and Domination formats"

// foreignFiles tell what a file is that was taken for a map. The first match counts.
var foreignFiles = []struct{ pattern, what string }{
	{`(?i)<luxboard`, "this is a map for Lux; " + formats},
	{`(?i)id\s*=\s*["']Territory_\d|"connectedTo"|"territoryIDs"|warzone\.com|warlight`, "this is a map for Warzone; " + formats},
	{`(?is)<game\b.*<territory\b`, "this is a map for TripleA; " + formats},
	{`^(GIF8|.PNG|BM.{4}\x00|.{6}(JFIF|Exif))`, "this is a picture; the map is the file that ends in .map"},
	{`(?i)^\s*(<!doctype html|<html)`, "this is a web page; download the .map file itself"},
	{`(?im)^\s*\[cards\]`, "this is a map's cards file; the map is the file that ends in .map"},
}

// notAMap says why a file without the sections of either format is refused.
func notAMap(content string) error {
	for _, f := range foreignFiles {
		if regexp.MustCompile(f.pattern).MatchString(content[:min(len(content), 1<<18)]) {
			return errors.New(f.what)
		}
	}
	return errors.New("not a map: it has no territories, under either [Territories] (Conquest) or [countries] (Domination)")
}
