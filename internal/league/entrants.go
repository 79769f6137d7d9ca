package league

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/extbot/folder"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// folderOf returns an entrant's folder by a path that cannot be taken for a strategy.
func (l *League) folderOf(name string) string {
	path, err := filepath.Abs(filepath.Join(l.Dir, name))
	if err != nil {
		return "." + string(filepath.Separator) + filepath.Join(l.Dir, name)
	}
	return path
}

// Folders returns the names of the entrants in a league's folder, and of the
// files there that look as if they were meant to be. It leaves out folders of records, and the one named except.
func Folders(dir, except string) (names, strays []string, err error) {
	entries, err := os.ReadDir(dir)
	excepted, _ := os.Stat(except)
	for _, entry := range entries {
		name := entry.Name()
		info, err := os.Stat(filepath.Join(dir, name))
		switch {
		case err != nil || name[0] == '.' || name == "__pycache__" || name == "__MACOSX" || excepted != nil && os.SameFile(info, excepted):
		case info.IsDir() && holdsOnlyRecords(filepath.Join(dir, name)):
		case info.IsDir():
			names = append(names, name)
		case folder.IsArchive(name) || slices.Contains([]string{".py", ".js", ".go"}, strings.ToLower(filepath.Ext(name))):
			strays = append(strays, name)
		}
	}
	return names, strays, text.FileError(dir, err)
}

func holdsOnlyRecords(dir string) bool {
	files, _ := os.ReadDir(dir) // the check tells of a folder that cannot be read
	return len(files) > 0 && !slices.ContainsFunc(files, func(f os.DirEntry) bool {
		return !strings.HasPrefix(f.Name(), "game-") && f.Name()[0] != '.'
	})
}

// Marks reads the marks of a league's settings.
func Marks(typed []string) (marks []Version, err error) {
	for _, one := range typed {
		mark, err := markOf(tournament.ParseEntrant(one))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(marks, func(other Version) bool { return other.Name == mark.Name }) {
			return nil, fmt.Errorf("two marks are named %s", text.Quote(mark.Name))
		}
		marks = append(marks, mark)
	}
	return marks, nil
}

func markOf(e tournament.Entrant) (Version, error) {
	spec, err := roster.Parse(e.Player)
	if err == nil && spec.Kind != roster.Builtin {
		err = fmt.Errorf(`a mark is a strategy from "sortie bot list", which never changes; not %s`, text.Quote(e.Player))
	}
	return Version{Name: showable(cmp.Or(e.Label, spec.Name)), Content: fmt.Sprint("built in ", spec.Version), Mark: spec.Name}, err
}

func showable(name string) string { return text.Safe(strings.ToValidUTF8(name, "\ufffd")) }

// Contents returns a text that changes whenever one of the folders does.
func Contents(dir string, names []string) string {
	var all strings.Builder
	for _, name := range names {
		content, _ := folder.Version(filepath.Join(dir, name)) // the check tells of a folder that cannot be read
		fmt.Fprintf(&all, "%q %s\n", name, content)
	}
	return all.String()
}
