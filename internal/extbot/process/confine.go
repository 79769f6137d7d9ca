package process

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/sortie/sortie/internal/extbot/folder"
	"github.com/sortie/sortie/internal/extbot/sandbox"
	"github.com/sortie/sortie/internal/text"
)

// confine prepares a sandbox for a command that [recipe.command] has found.
func (r recipe) confine(cmd *exec.Cmd, limits sandbox.Limits) (*sandbox.Box, error) {
	program := cmd.Path
	if !filepath.IsAbs(program) {
		program, _ = filepath.Abs(filepath.Join(r.folder, program)) // if that fails, so does the next step
	}
	if _, err := exec.LookPath(program); cmd.Err != nil || err != nil {
		return nil, cannotStart(r.folder, r.words[0], cmp.Or(cmd.Err, errors.Unwrap(err)))
	}
	job := sandbox.Job{Words: slices.Clone(r.words)}
	self, _ := os.Executable()
	hidden := !sandbox.Shows(program)
	if hidden && (program == self || r.folder == "") { // a run file cannot ask to see more of the host
		job.Words[0], job.Mounts = program, []sandbox.Mount{{From: program, To: program}}
	} else if hidden && !sandbox.Within(program, r.folder) {
		return nil, fmt.Errorf("%s is neither in its folder nor among the system's programs, so the sandbox does not show it", text.Quote(r.words[0]))
	}
	own := sandbox.Mount{From: r.folder, To: sandbox.Home, Writable: true}
	job.Dir = sandbox.Home
	if r.folder == "" {
		var err error
		if job.Dir, err = os.Getwd(); err != nil {
			return nil, err
		}
		if own.From = r.folderOfCommand(hidden && program != self); own.From == "" {
			return limits.New(job)
		}
		own.To = own.From
	}
	if err := refuseShared(own.From); err != nil {
		return nil, err
	}
	job.Mounts = append([]sandbox.Mount{own}, job.Mounts...)
	if info, err := os.Lstat(filepath.Join(own.From, folder.Own)); err == nil && info.IsDir() {
		job.Mounts = append(job.Mounts, sandbox.Mount{From: filepath.Join(own.From, folder.Own), To: filepath.Join(own.To, folder.Own)})
	}
	return limits.New(job)
}

// folderOfCommand returns the folder of the first file that a command names, or "".
// The program counts only if it is the bot's own, and was named by its path.
func (r recipe) folderOfCommand(ownProgram bool) string {
	files := r.words[1:]
	if ownProgram && filepath.Base(r.words[0]) != r.words[0] {
		files = append(slices.Clone(files), r.words[0])
		if filepath.Base(filepath.Dir(r.words[0])) != "bin" { // it is no interpreter
			files = r.words[:1]
		}
	}
	for _, file := range files {
		path, err := filepath.Abs(file)
		if info, statErr := os.Stat(path); err == nil && statErr == nil && info.Mode().IsRegular() && !sandbox.Shows(path) {
			return filepath.Dir(path)
		}
	}
	return ""
}

// refuseShared refuses to give a bot a folder that plainly holds more than the bot.
func refuseShared(dir string) error {
	home, _ := os.UserHomeDir()
	for _, shared := range []string{cmp.Or(home, "/"), os.TempDir()} {
		if shared, err := realPath(shared); err == nil && sandbox.Within(shared, dir) {
			return fmt.Errorf("the sandbox would let it change all of %s: move the bot to a folder of its own", text.Safe(dir))
		}
	}
	return nil
}
