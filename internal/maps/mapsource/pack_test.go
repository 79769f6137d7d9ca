package mapsource

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
)

const pair = "[files]\npic a.png\nmap a.gif\ncrd a.cards\n[continents]\nC 1\n[countries]\n1 A 1 0 0\n2 B 1 9 9\n[borders]\n1 2\n2 1\n"

// zipped packs names and contents, in turn.
func zipped(t testing.TB, files ...string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for file := range slices.Chunk(files, 2) {
		f, err := w.Create(file[0])
		if err == nil {
			_, err = f.Write([]byte(file[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func folderWith(t *testing.T, name string, data []byte) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAPackIsTheSameOnDiskAndUploaded(t *testing.T) {
	pack := zipped(t, "My Map/", "", "My Map/a.map", pair, "__MACOSX/My Map/._a.map", "junk", "a.png", "elsewhere", `My Map\A.PNG`, "art",
		"My Map/a.png", "art", "../shapes/a.gif", "shapes", "My Map/a.cards", "[cards]\nwildcard", "My Map/a.properties", "A=Avalon")
	opened, err := Open("pack.ZIP", folderWith(t, "pack.ZIP", pack), 0)
	uploaded, uploadErr := FromUpload(map[string][]byte{"download": pack}, "")
	if err != nil || uploadErr != nil {
		t.Fatal(err, uploadErr)
	}
	for _, source := range []*Source{opened, uploaded} {
		art, _ := source.ReadPicture()
		shapes, _ := source.ReadIndexImage()
		if got := fmt.Sprintf("%s %s %s %s %d %q", source.Map.Name(), source.Map.Label(0), art, shapes, source.Map.DeckSize(), source.Warnings); got != "a Avalon art shapes 1 []" {
			t.Errorf("got %s", got)
		}
	}
}

func TestOneMapOfSeveralInAPackCanBeNamed(t *testing.T) {
	dir := folderWith(t, "p.zip", zipped(t, "x/a.map", pair, "x/b.map", pair))
	for arg, want := range map[string]string{
		"p.zip":         `several maps, "x/a.map" and "x/b.map"; name one as`,
		"p.zip/c.map":   `no map "c.map"`,
		"p.zip/B.map":   `p.zip/b.map:2: the picture "a.png" is not in the zip file`,
		"p.zip/x/a.map": `p.zip/a.map:4: the cards file "a.cards" is not in the zip file`,
	} {
		source, err := Open(arg, dir, 0)
		if got := fmt.Sprint(err); err != nil && !strings.Contains(got, want) || err == nil && !strings.Contains(strings.Join(source.Warnings, "\n"), want) {
			t.Errorf("%s: got %+v, %v, want %s", arg, source, err, want)
		}
	}
}

func TestABadPackIsRefused(t *testing.T) {
	var many []string
	for i := range maxPackFiles + 1 {
		many = append(many, fmt.Sprint(i), "")
	}
	whole, half := zipped(t, "a.map", pair), strings.Repeat(" ", maxPackSize/2)
	for want, pack := range map[string][]byte{
		"p.zip: this is not a zip file":                  whole[:len(whole)-30],
		"p.zip: no file in it ends in .map":              zipped(t, "inner.zip", string(whole)),
		"p.zip: it holds 1,001 files":                    zipped(t, many...),
		"too large when unpacked: the limit is 32 MiB":   zipped(t, "a.map", pair, "b", half, "c", half),
		`p.zip/a.map:8: territory "A" is in the unknown`: zipped(t, "a.map", strings.Replace(pair, "A 1", "A 7", 1)),
	} {
		if _, err := FromUpload(map[string][]byte{"p.zip": pack}, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnUploadIsToldWhichFilesWereNotChosen(t *testing.T) {
	source, err := FromUpload(map[string][]byte{"a.map": []byte(pair)}, "")
	if err != nil {
		t.Fatal(err)
	}
	if all := strings.Join(source.Warnings, "\n"); strings.Count(all, "was not uploaded: upload it too") != 3 || strings.Contains(all, "folder") {
		t.Errorf("the warnings are:\n%s", all)
	}
}

func TestOneMapOfSeveralInAnUploadCanBeChosen(t *testing.T) {
	for name, files := range map[string]map[string][]byte{
		"loose":  {"a.map": []byte(pair), "b.map": []byte(pair)},
		"zipped": {"p.zip": zipped(t, "x/a.map", pair, "y/b.map", pair)},
	} {
		_, err := FromUpload(files, "")
		several, ok := errors.AsType[*Several](err)
		if !ok || len(several.Maps) != 2 {
			t.Fatalf("%s: got %v", name, err)
		}
		if source, err := FromUpload(files, several.Maps[1]); err != nil || source.Map.Name() != "b" {
			t.Errorf("%s: got %+v, %v", name, source, err)
		}
		if _, err := FromUpload(files, "c.map"); err == nil || !strings.Contains(err.Error(), `no map "c.map"`) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestFilesUploadedWithAPackCompleteIt(t *testing.T) {
	source, err := FromUpload(map[string][]byte{"p.zip": zipped(t, "a.map", pair), "a.cards": []byte("[cards]\nwildcard")}, "")
	if err != nil || source.Map.DeckSize() != 1 {
		t.Errorf("got %+v, %v", source, err)
	}
}

func TestABuiltInNameYieldsOnlyToAMapFileOfThatVeryName(t *testing.T) {
	europe, _ := board.Builtin("europe")
	for _, c := range []struct {
		file, content string
		builtin       bool
	}{{"europe.map", pair, true}, {"europe", "notes", true}, {"europe", pair, false}} {
		source, err := Open("europe", folderWith(t, c.file, []byte(c.content)), 0)
		if err != nil || (source.Map == europe) != c.builtin || strings.Contains(fmt.Sprint(source.Warnings), "not the built-in map") == c.builtin {
			t.Errorf("beside %s: got %+v, %v", c.file, source, err)
		}
	}
}

func FuzzPack(f *testing.F) {
	f.Add(zipped(f, "x/a.map", pair, "x/a.properties", "A=\\u00e9", "a.cards", "[cards]\nwildcard"), "B = b\\\n c")
	f.Fuzz(func(t *testing.T, pack []byte, names string) {
		for _, data := range [][]byte{pack, zipped(t, "a.map", pair, "a.properties", names)} {
			if source, err := FromUpload(map[string][]byte{"p.zip": data}, ""); err == nil && source.Map.Size() == 0 {
				t.Error("a map without territories was read")
			}
		}
	})
}
