package sandbox

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// systemPaths hold the system's programs, and the few settings that they need to run.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime", "/etc/ssl/openssl.cnf",
}

// systemPatterns match the settings of the system's interpreters.
var systemPatterns = []string{"/etc/python3*", "/etc/java*", "/etc/R"}

// installation is a kind of place where interpreters are kept apart from the
// system's. It is known by a file in it. Only its parts are shown, since it may
// be a folder that holds other things too.
type installation struct {
	sign  string
	parts []string
}

var prefixParts = []string{"bin", "lib", "lib64", "libexec", "include"}

var installations = []installation{
	{"shims", []string{"shims", "versions", "version", "bin", "libexec", "plugins", "pyenv.d", "rbenv.d", "nodenv.d"}}, // pyenv and its kin
	{"conda-meta", append([]string{"share", "ssl"}, prefixParts...)},
	{"pyvenv.cfg", append([]string{"pyvenv.cfg"}, prefixParts...)},
	{"lib/python3*/os.py", prefixParts},
	{"include/node", prefixParts}, // nvm, and Node's own archives
	{"lib/ruby", prefixParts},
	{"lib/jvm.cfg", []string{"bin", "lib", "conf", "release"}},
	{"pkg/tool", []string{"bin", "lib", "pkg", "src", "go.env", "VERSION"}},
}

// linkedInterpreters are followed to their installations, where PATH has only a link.
var linkedInterpreters = []string{"python3", "python", "node", "go", "java", "ruby"}

// programs is what every sandbox sees, and cannot change.
type programs struct {
	paths      []string
	links      []Mount
	searchPath []string
}

// findPrograms returns the system's programs and the installations on PATH.
func findPrograms() programs {
	p := programs{paths: slices.Clone(systemPaths)}
	for _, pattern := range systemPatterns {
		matches, _ := filepath.Glob(pattern) // the pattern is sound
		p.paths = append(p.paths, matches...)
	}
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	for _, dir := range folders {
		p.addInstallation(filepath.Clean(dir))
	}
	for _, name := range linkedInterpreters {
		if path, err := exec.LookPath(name); err == nil {
			p.follow(path)
		}
	}
	for _, dir := range append(folders, "/usr/bin", "/bin") {
		dir = filepath.Clean(dir)
		linked := slices.ContainsFunc(p.links, func(link Mount) bool { return filepath.Dir(link.To) == dir })
		if (linked || p.show(dir)) && !slices.Contains(p.searchPath, dir) {
			p.searchPath = append(p.searchPath, dir)
		}
	}
	return p
}

// addInstallation shows the installation, if any, whose programs are in a folder.
func (p *programs) addInstallation(bin string) {
	root := filepath.Dir(bin)
	if p.show(bin) {
		return
	}
	for _, kind := range installations {
		if signs, _ := filepath.Glob(filepath.Join(root, kind.sign)); signs != nil && slices.Contains(kind.parts, filepath.Base(bin)) {
			for _, part := range kind.parts {
				p.paths = append(p.paths, filepath.Join(root, part))
			}
			return
		}
	}
}

// follow shows the installations that a chain of links leads through, and the links between them.
func (p *programs) follow(path string) {
	const mostLinks = 10
	for range mostLinks {
		p.addInstallation(filepath.Dir(path))
		target, err := os.Readlink(path)
		if err != nil {
			return
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		if link := (Mount{From: target, To: path}); !p.show(path) && !slices.Contains(p.links, link) {
			p.links = append(p.links, link)
		}
		path = target
	}
}

func (p programs) show(path string) bool {
	return slices.ContainsFunc(p.paths, func(shown string) bool { return Within(path, shown) })
}

// need reports whether hiding a folder would hide programs on PATH.
func (p programs) need(folder string) bool {
	return slices.ContainsFunc(p.searchPath, func(dir string) bool { return Within(dir, folder) })
}

// Shows reports whether an absolute path is among the programs that every sandbox sees.
func Shows(path string) bool {
	p := findPrograms()
	return p.show(path) || slices.ContainsFunc(p.links, func(link Mount) bool { return link.To == path })
}

// Within reports whether a path is a folder or lies in it. Both must be clean.
func Within(path, folder string) bool {
	separator := string(filepath.Separator)
	return strings.HasPrefix(path+separator, strings.TrimSuffix(folder, separator)+separator)
}
