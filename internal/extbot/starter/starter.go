// Package starter writes a first bot for an author to improve. The bots of all
// languages make the same decisions.
package starter

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/text"
)

var (
	//go:embed _bots/bot.py
	python string
	//go:embed _bots/bot.js
	javascript string
	//go:embed _bots/bot.go
	golang string
)

// Language is one starter bot.
type Language struct {
	Name string
	// Build, if not empty, and then Run are the commands to give in the bot's folder.
	Build, Run string
	aliases    []string
	files      []file
}

type file struct{ name, content string }

// Languages lists the starter bots.
func Languages() []Language {
	return []Language{
		{"python", "", process.Python() + " bot.py", []string{"py", "python3"}, []file{{"bot.py", python}}},
		{"javascript", "", "node bot.js", []string{"js", "node"}, []file{{"bot.js", javascript}}},
		{"go", "go build", "./bot", []string{"golang"}, []file{{"bot.go", golang}, {"go.mod", "module bot\n\ngo 1.21\n"}}},
	}
}

// Names lists the languages' names.
func Names() (names []string) {
	for _, language := range Languages() {
		names = append(names, language.Name)
	}
	return names
}

// Find returns the language of that name.
func Find(name string) (Language, error) {
	for _, language := range Languages() {
		if folded := text.Fold(name); folded == language.Name || slices.Contains(language.aliases, folded) {
			return language, nil
		}
	}
	return Language{}, text.Unknown("language", name, Names())
}

// Write puts the bot into dir, which it makes if need be, and returns the
// files' paths. It overwrites nothing, and on an error leaves none of them.
func (l Language) Write(dir string) (paths []string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, text.FileError(dir, err)
	}
	for _, f := range l.files {
		path := filepath.Join(dir, f.name)
		out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			paths = append(paths, path)
			_, err = out.WriteString(f.content)
			err = errors.Join(err, out.Close())
		}
		if err == nil {
			continue
		}
		for _, written := range paths {
			os.Remove(written)
		}
		if errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("%s already exists, and is left as it is: name another folder", path)
		}
		return nil, text.FileError(path, err)
	}
	return paths, nil
}
