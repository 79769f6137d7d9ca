package mapsource

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing/fstest"

	"github.com/sortie/sortie/internal/text"
)

// FromUpload reads a file whose name ends in ".map", or a zipped pack, and whatever
// the map names (cards, images). If there are several maps and none is wanted, the
// error is a [*Several]. Folders in the files' names are ignored, and nothing on disk is touched.
func FromUpload(files map[string][]byte, wanted string) (*Source, error) {
	loose := fstest.MapFS{}
	for name, data := range files {
		name = path.Base(slashed(name))
		if !fs.ValidPath(name) || name == "." {
			return nil, fmt.Errorf("%s is not a file's name", text.Quote(name))
		}
		loose[name] = &fstest.MapFile{Data: data}
	}
	candidates := slices.Sorted(maps.Keys(loose))
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(candidates, func(name string) bool { return !IsMapFile(name) })
	}
	packs := slices.DeleteFunc(slices.Clone(candidates), func(name string) bool {
		return !hasEnding(name, ".zip") && !bytes.HasPrefix(loose[name].Data, []byte("PK\x03\x04"))
	})
	if wanted == "" && len(candidates) == 1 {
		wanted = candidates[0]
	}
	const advice = "choose one"
	switch {
	case len(candidates) == 0:
		return nil, errors.New("one of the files must end in .map or .zip: upload the map itself too")
	case len(packs) > 1:
		return nil, fmt.Errorf("upload one zip file at a time, not %d", len(packs))
	case wanted == "":
		return nil, &Several{candidates, "the upload holds several maps, " + listMaps(candidates) + "; " + advice}
	case slices.Contains(packs, wanted):
		return readPack(wanted, loose[wanted].Data, "", advice, loose)
	case slices.Contains(candidates, wanted):
		return bundle{loose, "was not uploaded: upload it too"}.load(wanted)
	case len(packs) == 1:
		return readPack(packs[0], loose[packs[0]].Data, wanted, advice, loose)
	}
	return nil, fmt.Errorf("the upload has no map %s, but %s", text.Quote(wanted), listMaps(candidates))
}
