package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"time"
)

func zipOf(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := errors.Join(w.AddFS(files), w.Close())
	return archive.Bytes(), err
}

// tarballOf writes its own headers, so that they name no user of the building
// machine and the program is executable even if built on Windows.
func tarballOf(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	w := tar.NewWriter(zipped)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header := &tar.Header{Name: name, Size: int64(len(data)), Mode: 0o644, ModTime: time.Now()}
		if path.Base(name) == "sortie" {
			header.Mode = 0o755
		}
		if err := w.WriteHeader(header); err != nil {
			return err
		}
		_, err = w.Write(data)
		return err
	})
	err = errors.Join(err, w.Close(), zipped.Close())
	return archive.Bytes(), err
}
