// Package folder knows a bot that is a folder: what runs it, and which version
// its content makes it. The folder may be a stranger's, so nothing in it can
// make Sortie write outside it, or wait for ever.
package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/sortie/sortie/internal/text"
)

// Own is the folder, inside a bot's, in which Sortie keeps its notes and builds.
const Own = ".sortie"

// The files that make a folder a bot. The first that is there counts.
const (
	Run        = "run"
	Python     = "bot.py"
	JavaScript = "bot.js"
	Go         = "bot.go"
)

var entries = []string{Run, Python, JavaScript, Go}

// Entry returns the name of the file that makes a folder a bot.
func Entry(dir string) (string, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return "", text.FileError("its folder", err)
	}
	for _, name := range entries {
		listed := slices.ContainsFunc(files, func(f fs.DirEntry) bool { return f.Name() == name })
		if listed && isFile(filepath.Join(dir, name)) {
			return name, nil
		}
	}
	return "", fmt.Errorf("its folder has no %s%s", text.List([]string{Python, JavaScript, Go, "run file"}, "or"), nearMiss(dir, files))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func holdsABot(dir string) bool {
	return slices.ContainsFunc(entries, func(entry string) bool { return isFile(filepath.Join(dir, entry)) })
}

// nearMiss points at what the author may have meant for the bot.
func nearMiss(dir string, files []fs.DirEntry) string {
	var scripts, archives, bots []string
	for _, f := range files {
		name := f.Name()
		if IsArchive(name) {
			archives = append(archives, name)
		}
		if f.IsDir() && name[0] != '.' && holdsABot(filepath.Join(dir, name)) {
			bots = append(bots, name)
		}
		for _, entry := range entries {
			switch stem := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".txt"), ".sh"); {
			case stem == entry && name != entry:
				return fmt.Sprintf(": rename %s to %s", text.Quote(name), entry)
			case entry != Run && filepath.Ext(name) == filepath.Ext(entry) && name != entry:
				scripts = append(scripts, name)
			}
		}
	}
	switch inner := nested(dir); {
	case len(bots) > 1:
		return fmt.Sprintf(": it holds the folders of several bots, such as %s: name one of those, or move its files up one level", text.Quote(bots[0]))
	case strings.Contains(inner, "/"):
		return fmt.Sprintf(": move the files in %s up into it", text.Quote(inner))
	case inner != "":
		return fmt.Sprintf(": move the files in %s up one level", text.Quote(inner))
	case len(scripts) == 1:
		return fmt.Sprintf(": rename %s to bot%s", text.Quote(scripts[0]), filepath.Ext(scripts[0]))
	case len(scripts) > 1:
		return fmt.Sprintf(": rename the main file to bot%s, or write its command in a file named run", filepath.Ext(scripts[0]))
	case archives != nil:
		return fmt.Sprintf(": unpack %s there", text.Quote(archives[0]))
	}
	return ""
}

// nested returns the nearest folder inside dir that holds a bot, or "". Archives often wrap a bot in several.
func nested(dir string) string {
	const deepest, mostFolders = 4, 200
	queue := []string{"."}
	for i := 0; i < min(len(queue), mostFolders); i++ {
		inner := queue[i]
		if i > 0 && holdsABot(filepath.Join(dir, inner)) {
			return inner
		}
		files, _ := os.ReadDir(filepath.Join(dir, inner)) // one that cannot be read gives no hint
		for _, f := range files {
			if name := f.Name(); f.IsDir() && name[0] != '.' && name != "node_modules" && strings.Count(inner, "/") < deepest-1 {
				queue = append(queue, path.Join(inner, name))
			}
		}
	}
	return ""
}

// IsArchive reports whether a file's name is that of a packed folder.
func IsArchive(name string) bool {
	endings := []string{".zip", ".tar", ".tgz", ".tar.gz", ".tar.xz", ".7z", ".rar"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}

// Script is the content of a run file.
type Script struct {
	// Interpreter is what follows "#!" in the first line.
	Interpreter string
	// Lines are those that are neither blank nor comments.
	Lines []string
	// Compiled says that the file is no text, but the program itself.
	Compiled bool
}

// ReadScript reads a folder's run file.
func ReadScript(dir string) (Script, error) {
	const longest = 64 << 10
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Script{}, text.FileError("its folder", err)
	}
	defer root.Close()
	data, err := readStart(root, Run, longest+1)
	if err != nil {
		return Script{}, text.FileError(Run, err)
	}
	content := text.Decode(data)
	if bytes.HasPrefix(data, []byte("\x7fELF")) || strings.Contains(content, "\x00") {
		return Script{Compiled: true}, nil
	}
	var script Script
	// A shell cannot read the line ends of Windows, so it gets the lines and not the file.
	if first, rest, _ := strings.Cut(content, "\n"); strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "sh") && bytes.Contains(data, []byte("\r")) {
		content = rest
	}
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#!") && strings.HasPrefix(content, line) {
			script.Interpreter = strings.TrimSpace(line[2:])
		} else if line != "" && line[0] != '#' {
			script.Lines = append(script.Lines, line)
		}
	}
	switch {
	case script.Lines == nil:
		return script, errors.New(`its run file is empty: write the command in it, such as "python3 main.py"`)
	case len(data) > longest && script.Interpreter == "":
		return script, fmt.Errorf("its run file is longer than %s", text.Size(longest))
	}
	return script, nil
}

// readStart reads up to so many bytes of a file, and does not wait on a pipe.
func readStart(root *os.Root, name string, most int64) ([]byte, error) {
	f, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("it is no ordinary file")
	}
	return io.ReadAll(io.LimitReader(f, most))
}

// MakeOwn makes a bot's [Own] folder, and returns its path. It removes anything
// else of that name, such as a link that leads out of the bot's folder.
func MakeOwn(dir string) (string, error) {
	own := filepath.Join(dir, Own)
	if info, err := os.Lstat(own); err == nil && info.IsDir() {
		return own, nil
	} else if err == nil {
		if err := os.Remove(own); err != nil {
			return "", err
		}
	}
	if err := os.Mkdir(own, 0o777); errors.Is(err, fs.ErrExist) { // by another of its processes
		return own, nil
	} else if err != nil {
		return "", err
	}
	return own, os.WriteFile(filepath.Join(own, ".gitignore"), []byte("*\n"), 0o666)
}
