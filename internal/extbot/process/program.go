package process

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/extbot/folder"
	"github.com/sortie/sortie/internal/extbot/sandbox"
	"github.com/sortie/sortie/internal/text"
)

// Program is a bot as it was named: by a command, or by its folder.
type Program struct {
	Command, Folder string
}

func (p Program) String() string {
	if p.Folder != "" {
		return p.Folder
	}
	return "exec:" + p.Command
}

// Version returns digits that change when the bot does. Two machines with the
// same bot get the same, wherever they keep it.
func (p Program) Version() (string, error) {
	if p.Folder != "" {
		return folder.Version(p.Folder)
	}
	words, err := Split(p.Command)
	if err != nil {
		return "", err
	}
	if words[0] != "sortie" {
		path, err := exec.LookPath(words[0])
		if err != nil {
			return "", cannotStart("", words[0], err)
		}
		words[0] = path
	}
	return folder.CommandVersion(words)
}

// recipe is how to start a program.
type recipe struct {
	words  []string
	folder string // absolute; "" for a command, which runs in the working folder
}

// prepare finds what runs a program, and builds it if need be.
func (p Program) prepare(ctx context.Context, limits *sandbox.Limits) (r recipe, err error) {
	if p.Folder == "" {
		r.words, err = Split(p.Command)
		return r, err
	}
	if r.folder, err = realPath(p.Folder); err != nil {
		return r, text.FileError("its folder", err)
	}
	entry, err := folder.Entry(r.folder)
	switch entry {
	case folder.Python:
		r.words = []string{Python(), entry}
	case folder.JavaScript:
		r.words = []string{"node", entry}
	case folder.Go:
		r.words, err = buildGo(ctx, r.folder, limits)
	case folder.Run:
		r.words, err = scriptCommand(r.folder)
	}
	return r, err
}

// Python returns the name of this system's Python.
func Python() string {
	if runtime.GOOS == "windows" {
		return "python"
	}
	return "python3"
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// scriptCommand returns the command of a folder's run file, which need not be executable.
func scriptCommand(dir string) ([]string, error) {
	script, err := folder.ReadScript(dir)
	switch {
	case err != nil:
		return nil, err
	case script.Compiled:
		return []string{"./" + folder.Run}, nil
	case script.Interpreter != "":
		return append(strings.Fields(script.Interpreter), "./"+folder.Run), nil
	}
	words, err := Split(script.Lines[0])
	plain := err == nil && len(script.Lines) == 1 && !strings.Contains(words[0], "=") && !slices.Contains([]string{"exec", "cd"}, words[0])
	if plain && (runtime.GOOS == "windows" || !strings.ContainsAny(script.Lines[0], "$`*;|&<>#")) {
		return words, nil
	}
	return []string{"sh", "-c", strings.Join(script.Lines, "\n")}, nil
}

// hider returns what cuts the host's paths out of the words of a bot in a folder.
// A confined bot's folder is not at its path on the host, so that path must not pass for a relative one.
func (r recipe) hider(confined bool) *strings.Replacer {
	if r.folder == "" {
		return strings.NewReplacer()
	}
	const separator = string(filepath.Separator)
	pairs := []string{r.folder + separator, "", r.folder, "."}
	if confined {
		pairs = []string{r.folder + separator, "…" + separator, r.folder, "…"}
	}
	pairs = append(pairs, `"`+sandbox.Home+"/", `"`, "("+sandbox.Home+"/", "(")
	if around := filepath.Dir(r.folder); filepath.Dir(around) != around {
		pairs = append(pairs, around+separator, ".."+separator)
	}
	if home, err := os.UserHomeDir(); err == nil && filepath.Dir(home) != home {
		pairs = append(pairs, home+separator, "~"+separator)
	}
	return strings.NewReplacer(pairs...)
}
