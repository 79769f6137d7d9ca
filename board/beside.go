package board

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/magiconair/properties"

	"github.com/sortie/sortie/internal/text"
)

// bundle is a folder that somebody put together for the map, such as an upload.
// Whatever it lacks is worth a warning, which Lacks words: "is not in the zip file".
type bundle interface{ Lacks() string }

// folder is where the files that a map names are sought. The zero folder is empty.
type folder struct {
	fs.FS
	entries []fs.DirEntry
}

// listFolder takes nil for a folder that cannot be opened.
func listFolder(fsys fs.FS) folder {
	if fsys == nil {
		return folder{}
	}
	entries, _ := fs.ReadDir(fsys, ".") // what cannot be listed counts as missing
	return folder{fsys, entries}
}

// find returns the real name of the ordinary file that a map calls name, or "".
// Only the folder's listing is searched, so no name leads out of it.
func (f folder) find(name string) string {
	found := ""
	for _, entry := range f.entries {
		if entry.Name() != name && (found != "" || !strings.EqualFold(entry.Name(), name)) {
			continue
		}
		if info, err := fs.Stat(f.FS, entry.Name()); err == nil && info.Mode().IsRegular() {
			found = entry.Name()
		}
	}
	return found
}

// findImage is [folder.find] for an image that the map names on a line.
func (d *draft) findImage(line int, kind, name, instead string) string {
	found := d.beside.find(name)
	if b, bundled := d.beside.FS.(bundle); bundled && found == "" && name != "" {
		d.warn(line, "the %s %s %s; %s", kind, text.Quote(name), b.Lacks(), instead)
	}
	return found
}

func (d *draft) findPicture(line int, name string) {
	d.picture = d.findImage(line, "picture", name, "the map is drawn in plain colours")
}

// translate renames territories and continents as the map's .properties file says:
// the one without a language in its name, or else the English one.
func (d *draft) translate() {
	const maxSize = 1 << 20
	stem, found := strings.TrimSuffix(filepath.Base(d.path), filepath.Ext(d.path)), ""
	for _, language := range []string{"_en_US", "_en_GB", "_en", ""} {
		if name := d.beside.find(stem + language + ".properties"); name != "" {
			found = name
		}
	}
	if found == "" {
		return
	}
	data, err := readLimited(d.beside, found, maxSize)
	var list *properties.Properties
	if err == nil {
		list, err = (&properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}).LoadBytes([]byte(text.Decode(data)))
	}
	if err != nil {
		d.warn(0, "the names are the map's own, since there is a fault in %v", text.FileError(found, err))
		return
	}
	names := map[string]string{}
	for _, key := range list.Keys() {
		if name, _ := list.Get(key); trim(name) != "" {
			names[joinName([]string{key})] = name
		}
	}
	rename := func(name *string) {
		if other, listed := names[joinName([]string{*name})]; listed {
			*name = other
		}
	}
	for i := range d.continents {
		rename(&d.continents[i].Name)
	}
	for i := range d.territories {
		rename(&d.territories[i].Name)
	}
}
