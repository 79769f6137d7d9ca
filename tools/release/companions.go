package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// companions are the files that go with the program: the manual, and what it has its reader open or install.
var companions = []string{
	"README.md", "LICENSE", "licenses/*.txt", "docs/*.md", "docs/*.png",
	"examples/*/main.go", "tools/mapmaker/README.md", "tools/mapmaker/maps/*.txt",
	"python/README.md", "python/LICENSE", "python/pyproject.toml", "python/examples/*.py",
	"python/src/sortie/*.py", "python/src/sortie/py.typed",
}

// copyCompanions copies them from the current folder, which is the top of the checkout.
func copyCompanions(folder string) error {
	for _, pattern := range companions {
		paths, _ := fs.Glob(os.DirFS("."), pattern) // the patterns are well formed
		if paths == nil {
			return fmt.Errorf("no file matches %s", pattern)
		}
		for _, path := range paths {
			if err := copyFile(path, filepath.Join(folder, path)); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o666)
}
