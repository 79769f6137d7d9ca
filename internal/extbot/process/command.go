package process

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/sortie/sortie/internal/text"
)

// Split cuts a command into words as a shell would, by spaces and quotes, and
// expands a leading "~/". A backslash escapes only a space or a quote, and on
// Windows nothing, so that paths survive.
func Split(command string) ([]string, error) { return split(command, runtime.GOOS != "windows") }

var shellOperators = []string{"|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1"}

func split(command string, escapes bool) (words []string, err error) {
	for rest := strings.TrimSpace(command); rest != ""; {
		word, length, err := firstWord(rest, escapes)
		if err != nil {
			return nil, err
		}
		typed := rest[:length]
		if slices.Contains(shellOperators, typed) {
			return nil, fmt.Errorf("no shell runs the command, so %s means nothing: use a script, or sh -c '...'", typed)
		}
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(typed, "~/") {
			word = home + word[1:]
		}
		words, rest = append(words, word), strings.TrimSpace(rest[length:])
	}
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

// firstWord returns the word that s begins with, and its length as typed.
func firstWord(s string, escapes bool) (string, int, error) {
	var word []byte
	var quote byte
	i := 0
	for ; i < len(s) && (quote != 0 || s[i] > ' ' || !unicode.IsSpace(rune(s[i]))); i++ {
		escapable := map[byte]string{0: ` "'`, '"': `"`}[quote]
		switch c := s[i]; {
		case escapes && c == '\\' && i+1 < len(s) && strings.IndexByte(escapable, s[i+1]) >= 0:
			i++
			word = append(word, s[i])
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 && c == quote:
			quote = 0
		default:
			word = append(word, c)
		}
	}
	if quote != 0 {
		return "", 0, fmt.Errorf("the command opens a quote (%c) and does not close it", quote)
	}
	return string(word), i, nil
}

// command finds the program. "sortie" is this program if PATH has none.
func (r recipe) command() *exec.Cmd {
	cmd := exec.Command(r.words[0], r.words[1:]...)
	if self, err := os.Executable(); err == nil && cmd.Err != nil && r.words[0] == "sortie" {
		cmd = exec.Command(self, r.words[1:]...)
	}
	cmd.Dir = r.folder
	return cmd
}

var interpreters = map[string]string{".py": "python3", ".js": "node", ".mjs": "node", ".sh": "sh", ".rb": "ruby", ".jar": "java -jar"}

// CommandFor returns the command that was likely meant: a lone script gets its interpreter.
func CommandFor(typed string) string {
	if interpreter := interpreters[filepath.Ext(typed)]; interpreter != "" && !strings.Contains(typed, " ") {
		return interpreter + " " + typed
	}
	return typed
}

// cannotStart explains why a program did not start, with the likely remedy.
// folder is the bot's, or "" for a command.
func cannotStart(folder, program string, err error) *Fault {
	path, prefix := program, "exec:"
	if folder != "" && !filepath.IsAbs(program) {
		path, prefix = filepath.Join(folder, program), ""
	}
	info, statErr := os.Stat(path)
	exists, quoted := statErr == nil, text.Quote(program)
	notOnPath := errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot)
	switch interpreter := interpreters[filepath.Ext(program)]; {
	case exists && info.IsDir():
		return faultf(CannotStart, "%s is a folder, not a program", quoted)
	case exists && interpreter != "":
		return faultf(CannotStart, "%s does not run by itself: try \"%s%s %s\"", quoted, prefix, interpreter, program)
	case exists && notOnPath:
		return faultf(CannotStart, "%s is not on PATH: for the file in this folder, write ./%s", quoted, program)
	case notOnPath && strings.Contains(program, "="):
		return faultf(CannotStart, "no shell runs the command: to set a variable, write env %s ...", program)
	case notOnPath:
		return faultf(CannotStart, "there is no program %s on PATH", quoted)
	case exists && errors.Is(err, fs.ErrNotExist):
		return faultf(CannotStart, "the interpreter in the first line of %s does not exist, or that line ends in CRLF", quoted)
	}
	return faultf(CannotStart, "%v", text.FileError(program, err))
}
