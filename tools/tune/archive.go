package main

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// An archive keeps games from one run for the next, since playing them costs far
// more than learning from them. It holds positions, so it outlasts a change of features.

// readArchive returns the measured games of an archive, which need not exist.
func readArchive(path string) ([]*history, error) {
	games, err := readBatches[*history](path)
	for _, h := range games {
		h.measure()
	}
	return games, err
}

// readBatches returns all that [addToArchive] has added to a file, which need not exist.
func readBatches[Game any](path string) (games []Game, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	for stream := bufio.NewReader(file); ; {
		var generation []Game
		if err := gob.NewDecoder(stream).Decode(&generation); err == io.EOF {
			return games, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		games = append(games, generation...)
	}
}

// addToArchive appends games that are not yet measured, unless there is no path.
func addToArchive[Game any](path string, games []Game) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(gob.NewEncoder(file).Encode(games), file.Close())
}
