package adjudicatecmd

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/text"
)

// keepEarlier copies the files that some outputs would replace into a new folder within dir,
// unless none of them would change. The outdated files that exist are moved there with them.
func keepEarlier(cmd *cobra.Command, dir string, outputs []output, outdated []string) error {
	type file struct {
		output
		mode fs.FileMode
	}
	var earlier []file
	changes := false
	for _, out := range outputs {
		info, err := os.Stat(out.path)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		data, err := text.ReadFile(out.path, maxRecordBytes)
		if err != nil {
			return err
		}
		earlier, changes = append(earlier, file{output{out.path, data}, info.Mode().Perm()}), changes || !bytes.Equal(data, out.data)
	}
	if !changes {
		return nil
	}
	folder, err := newFolder(dir)
	if err != nil {
		return text.FileError(folder, err)
	}
	for _, f := range earlier {
		path := filepath.Join(folder, filepath.Base(f.path))
		if err := os.WriteFile(path, f.data, f.mode); err != nil {
			return text.FileError(path, err)
		}
	}
	for _, path := range outdated {
		if err := os.Rename(path, filepath.Join(folder, filepath.Base(path))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return text.FileError(path, err)
		}
	}
	cmdline.Warnf(cmd, "%s already held reports, which are kept in %s", dir, folder)
	return nil
}

// undrawn returns where the reports' pictures would be that none of the outputs replaces.
func undrawn(dir string, reports []report, outputs []output) (paths []string) {
	for _, r := range reports {
		for _, kind := range []string{".svg", ".png"} {
			path := filepath.Join(dir, r.name+kind)
			if !slices.ContainsFunc(outputs, func(out output) bool { return out.path == path }) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// newFolder makes the first of earlier-1, earlier-2 and so on that dir lacks.
func newFolder(dir string) (string, error) {
	for n := 1; ; n++ {
		folder := filepath.Join(dir, fmt.Sprint("earlier-", n))
		if err := os.Mkdir(folder, 0o777); !errors.Is(err, fs.ErrExist) {
			return folder, err
		}
	}
}
