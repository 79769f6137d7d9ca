package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

// CommandVersion is [Version] for a bot that is a command, and so has no folder
// to itself. It stands for the program and the scripts that the command names,
// the modules beside them that those mention, and the other arguments. Where
// they lie does not count, nor does the interpreter, nor any file of data.
// The first word must be the program's path.
func CommandVersion(words []string) (string, error) {
	digests, scripts := map[string]string{}, 0
	for i, word := range words[1:] {
		place := fmt.Sprint("argument ", i)
		switch _, err := os.Stat(word); {
		case isFile(word) && isCode(filepath.Base(word)):
			scripts++
			if err := addWithModules(digests, place, word); err != nil {
				return "", err
			}
		case err != nil && isCode(filepath.Base(word)) && word != Run && !strings.ContainsAny(word, " :="):
			return "", text.FileError(word, err)
		case err != nil && !strings.ContainsAny(word, `/\`) && filepath.Ext(word) == "" || isNumber.MatchString(word):
			digests[place] = word
		}
	}
	if scripts == 0 && !isInterpreter.MatchString(filepath.Base(words[0])) {
		if err := addWithModules(digests, "program", words[0]); err != nil {
			return "", err
		}
	}
	return versionOf(digests), nil
}

var (
	isNumber      = regexp.MustCompile(`^([-\w]+=)?-?\d*\.\d+$`)
	isInterpreter = regexp.MustCompile(`^(python[\d.]*|node|java|ruby|perl|sh|bash|env|docker|podman|go|sortie)(\.exe)?$`)
	moduleName    = regexp.MustCompile(`[\w-]+`)
)

// addWithModules notes a file's digest, and those of the files of its kind beside it that it mentions.
func addWithModules(digests map[string]string, name, file string) (err error) {
	if digests[name], err = digestOf(file); err != nil {
		return text.FileError(file, err)
	}
	code, err := text.ReadFile(file, 1<<20)
	if err != nil || filepath.Ext(file) == "" { // it is no script
		return nil
	}
	seen := map[string]bool{}
	for _, word := range moduleName.FindAllString(string(code), -1) {
		module := word + filepath.Ext(file)
		path := filepath.Join(filepath.Dir(file), module)
		if _, noted := digests[module]; !noted && !seen[word] && module != filepath.Base(file) && isFile(path) {
			if err := addWithModules(digests, module, path); err != nil {
				return err
			}
		}
		seen[word] = true
	}
	return nil
}
