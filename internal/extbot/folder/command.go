package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

// CommandVersion is [Version] for a bot that is a command, and so has no folder
// to itself. It stands for the program and the scripts that the command names,
// the modules and networks that it names or that those mention beside them, and the
// other arguments. Where they lie does not count, nor the interpreter, nor other data.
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
		case isFile(word) && isNetwork(word):
			if err := addFile(digests, place, word); err != nil {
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
	fileName      = regexp.MustCompile(`[\w.-]+\.\w+`)
)

// isNetwork reports a file of trained weights, which decide a bot's play as its code does.
func isNetwork(name string) bool {
	return slices.Contains([]string{".npz", ".npy", ".pt", ".pth", ".onnx", ".safetensors"}, strings.ToLower(filepath.Ext(name)))
}

func addFile(digests map[string]string, name, file string) (err error) {
	digests[name], err = digestOf(file)
	return text.FileError(file, err)
}

// addWithModules notes a file's digest, and those of the networks and the files of its kind beside it that it mentions.
func addWithModules(digests map[string]string, name, file string) error {
	if err := addFile(digests, name, file); err != nil {
		return err
	}
	code, err := text.ReadFile(file, 1<<20)
	if err != nil || filepath.Ext(file) == "" { // it is no script
		return nil
	}
	for _, network := range fileName.FindAllString(string(code), -1) {
		if path := filepath.Join(filepath.Dir(file), network); isNetwork(network) && digests[network] == "" && isFile(path) {
			if err := addFile(digests, network, path); err != nil {
				return err
			}
		}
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
