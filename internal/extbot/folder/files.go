package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/sortie/sortie/internal/text"
)

const (
	mostFiles = 20_000
	// mostHashed is how much of a file is read. Beyond it only the size counts.
	mostHashed = 256 << 20
)

var codeExtensions = strings.Fields(`.py .pyx .js .mjs .cjs .ts .go .mod .sum .sh .rb .pl .php .lua .r .jl .java .kt .scala .clj .jar .class
	.c .h .cc .cpp .hpp .cs .rs .zig .hs .ml .ex .exs .swift .wasm .so .dll .exe`)

// isCode reports a file that always belongs to a bot's version.
func isCode(name string) bool {
	return name == Run || slices.Contains(codeExtensions, strings.ToLower(path.Ext(name)))
}

var (
	litterFolders = []string{"__pycache__", "__MACOSX", "node_modules"}
	litterFiles   = regexp.MustCompile(`(?i)(\.(log(\.\d+)?|pyc|tmp|bak|swp|pid)|~|(^|[-_./])(logs?|debug)([-_.]?\d+)*\.txt|(^|/)(nohup\.out|thumbs\.db|desktop\.ini))$|(^|/)(logs?|cache|tmp)/`)
)

// list returns the files that may belong to a bot's version, by their paths with slashes.
func list(dir string) (map[string]fs.FileInfo, error) {
	files := map[string]fs.FileInfo{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case err != nil: // it has just been removed, or the bot cannot read it either
			return nil
		case entry.IsDir():
			if entry.Name()[0] == '.' || slices.Contains(litterFolders, entry.Name()) || isFile(filepath.Join(dir, name, "pyvenv.cfg")) {
				return fs.SkipDir
			}
		case entry.Name()[0] == '.' || !isCode(name) && litterFiles.MatchString(name):
		case len(files) == mostFiles:
			return fmt.Errorf("it holds more than %s files", text.Number(mostFiles))
		default:
			if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
				files[name] = info
			}
		}
		return nil
	})
	if err != nil {
		return nil, text.FileError("its folder", err)
	}
	return files, nil
}

// digestOf hashes a file, or returns "" if it is gone. Code counts the same with
// either kind of line end, as a checkout on Windows changes them.
func digestOf(file string) (string, error) {
	f, err := os.OpenFile(file, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return "", err
	}
	hash, content := sha256.New(), io.LimitReader(f, min(info.Size(), mostHashed))
	if name := filepath.Base(file); isCode(name) && info.Size() <= 1<<20 {
		var code []byte
		code, err = io.ReadAll(content)
		io.WriteString(hash, strings.ReplaceAll(string(code), "\r\n", "\n"))
	} else {
		fmt.Fprintln(hash, info.Size())
		_, err = io.Copy(hash, content)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), err
}

// versionOf sums up named digests. An empty digest is as good as none.
func versionOf(digests map[string]string) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(digests)) {
		if digests[name] != "" {
			fmt.Fprintf(hash, "%q %q\n", name, digests[name])
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
}
