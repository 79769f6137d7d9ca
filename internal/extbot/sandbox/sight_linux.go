package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// settings are the variables that a job inherits. Others may hold passwords.
var settings = []string{"LANG", "LC_ALL", "TZ", "PYENV_VERSION", "RBENV_VERSION", "NODENV_VERSION", "JAVA_HOME"}

// selfFolder holds this program in every sandbox, wherever the host keeps it: a network exported from Python needs it.
const selfFolder = "/sortie"

// sight returns bubblewrap's arguments for the files and variables that a job sees.
func sight(job Job) []string {
	scratch := func(path string) []string {
		return []string{"--perms", "1777", "--size", fmt.Sprint(scratchSize), "--tmpfs", path}
	}
	args := slices.Concat([]string{"--proc", "/proc", "--dev", "/dev", "--dev-bind", "/dev/null", "/dev/tty"}, scratch("/dev/shm"), scratch("/tmp"))
	system := findPrograms()
	for _, path := range system.paths {
		args = append(args, "--ro-bind-try", path, path)
	}
	for _, link := range system.links {
		args = append(args, "--symlink", link.From, link.To)
	}
	if self, err := os.Executable(); err == nil {
		args = append(args, "--ro-bind-try", self, selfFolder+"/sortie")
		system.searchPath = append(system.searchPath, selfFolder)
	}
	readOnly := []string{"/proc", "/dev", "/"}
	for _, m := range job.Mounts {
		// Bots that are kept among the system's files, as in /usr/src, must not see each other.
		if around := filepath.Dir(m.From); m.Writable && system.show(around) && !system.need(around) {
			args, readOnly = append(args, "--tmpfs", around), append(readOnly, around)
		}
	}
	for _, m := range job.Mounts {
		args = append(args, map[bool]string{false: "--ro-bind", true: "--bind"}[m.Writable], m.From, m.To)
	}
	args = append(args, "--dir", job.Dir, "--chdir", job.Dir)
	for _, path := range readOnly {
		args = append(args, "--remount-ro", path)
	}
	// Numerical libraries would start a thread for each core, and pass the limit on a large machine.
	env := []string{"HOME=/tmp", "LANG=C.UTF-8", "PATH=" + strings.Join(system.searchPath, ":"), "OMP_NUM_THREADS=1", fmt.Sprint("GOMAXPROCS=", min(runtime.NumCPU(), 2))}
	for _, name := range settings {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	for _, variable := range append(env, job.Env...) {
		name, value, _ := strings.Cut(variable, "=")
		args = append(args, "--setenv", name, value)
	}
	return args
}
