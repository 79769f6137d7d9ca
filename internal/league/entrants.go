package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/check"
	"github.com/sortie/sortie/internal/extbot/folder"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// folderOf returns an entrant's folder by a path that cannot be taken for a strategy.
func (l *League) folderOf(name string) string {
	path, err := filepath.Abs(filepath.Join(l.Dir, name))
	if err != nil {
		return "." + string(filepath.Separator) + filepath.Join(l.Dir, name)
	}
	return path
}

// Folders returns the names of the entrants in a league's folder, and of the
// files there that look as if they were meant to be. It leaves out folders of records, and the one named except.
func Folders(dir, except string) (names, strays []string, err error) {
	entries, err := os.ReadDir(dir)
	excepted, _ := os.Stat(except)
	for _, entry := range entries {
		name := entry.Name()
		info, err := os.Stat(filepath.Join(dir, name))
		switch {
		case err != nil || name[0] == '.' || name == "__pycache__" || name == "__MACOSX" || excepted != nil && os.SameFile(info, excepted):
		case info.IsDir() && holdsOnlyRecords(filepath.Join(dir, name)):
		case info.IsDir():
			names = append(names, name)
		case folder.IsArchive(name) || slices.Contains([]string{".py", ".js", ".go"}, strings.ToLower(filepath.Ext(name))):
			strays = append(strays, name)
		}
	}
	return names, strays, text.FileError(dir, err)
}

func holdsOnlyRecords(dir string) bool {
	files, _ := os.ReadDir(dir) // the check tells of a folder that cannot be read
	return len(files) > 0 && !slices.ContainsFunc(files, func(f os.DirEntry) bool {
		return !strings.HasPrefix(f.Name(), "game-") && f.Name()[0] != '.'
	})
}

// Marks reads the marks of a league's settings.
func Marks(typed []string) (marks []Version, err error) {
	for _, one := range typed {
		mark, err := markOf(tournament.ParseEntrant(one))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(marks, func(other Version) bool { return other.Name == mark.Name }) {
			return nil, fmt.Errorf("two marks are named %s", text.Quote(mark.Name))
		}
		marks = append(marks, mark)
	}
	return marks, nil
}

func markOf(e tournament.Entrant) (Version, error) {
	spec, err := roster.ParseName(e.Player)
	if err == nil && spec.Kind != roster.Builtin {
		err = fmt.Errorf(`a mark is a strategy from "sortie bot list", which never changes; not %s`, text.Quote(e.Player))
	}
	return Version{Name: showable(cmp.Or(e.Label, spec.Name)), Content: fmt.Sprint("built in ", spec.Version), Mark: spec.Name}, err
}

func showable(name string) string { return text.Safe(strings.ToValidUTF8(name, "\ufffd")) }

// Gate checks a league's entrants, and each content of a folder only once.
type Gate struct {
	Options roster.Options
	// AtOnce is how many it checks at a time.
	AtOnce int

	mu       sync.Mutex
	verdicts map[string]Verdict // by folder
}

// Verdict is what the check found of an entrant.
type Verdict struct {
	Version
	Rejection *Rejection
}

// Judge returns a verdict for each of the folders named, in their order. It fails only if ctx ends, or the sandbox cannot be made.
func (g *Gate) Judge(ctx context.Context, l *League, names []string, marks []Version) ([]Verdict, error) {
	const mostKinds = 12
	var games []game.Config
	kinds := l.kinds(max(len(names)+len(marks), 2))
	for i := 0; i < len(kinds); i += 1 + (len(kinds)-1)/mostKinds {
		games = append(games, kinds[i].config)
	}
	verdicts, errs, places := make([]Verdict, len(names)), make([]error, len(names)), make(chan struct{}, max(g.AtOnce, 1))
	var checking sync.WaitGroup
	for i, name := range names {
		switch {
		case name != showable(name):
			verdicts[i] = refusal(showable(name), "", "has a name that can be shown", errors.New("its name has characters that cannot be shown"), "Rename the folder.")
		case slices.ContainsFunc(marks, func(mark Version) bool { return mark.Name == name }):
			verdicts[i] = refusal(name, "", "has a name of its own", errors.New("a mark has the same name"), "Rename the folder, or name the mark as in --mark NAME="+name+".")
		case i >= tournament.MaxListedEntrants-len(marks):
			verdicts[i] = refusal(name, "", "finds room", fmt.Errorf("a league has room for %s", text.Count(tournament.MaxListedEntrants, "player", "players")), "")
		default:
			places <- struct{}{}
			checking.Go(func() {
				if verdicts[i], errs[i] = g.judge(ctx, name, l.folderOf(name), games); errs[i] == nil {
					g.remember(name, verdicts[i])
				}
				<-places
			})
		}
	}
	checking.Wait()
	return verdicts, cmp.Or(ctx.Err(), cmp.Or(errs...))
}

func refusal(name, content, step string, reason error, advice string) Verdict {
	return Verdict{Version: Version{Name: name, Content: content}, Rejection: &Rejection{name, content, step, reason.Error(), advice, nil}}
}

func (g *Gate) remember(name string, v Verdict) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.verdicts == nil {
		g.verdicts = map[string]Verdict{}
	}
	g.verdicts[name] = v
}

func (g *Gate) recall(name string) (Verdict, bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	v, known := g.verdicts[name]
	return v, known
}

// judge checks a folder again if it has changed meanwhile, as when the bot compiles itself at its first start.
func (g *Gate) judge(ctx context.Context, name, dir string, games []game.Config) (Verdict, error) {
	const mostTries = 3
	v, checked := g.recall(name)
	for tries := 0; ; tries++ {
		content, err := folder.Version(dir)
		switch {
		case err != nil:
			return refusal(name, "", "can be read", err, ""), nil
		case checked && content == v.Content:
			return v, nil
		case tries == mostTries:
			return refusal(name, content, "stays the same", errors.New("its code changes each time that it runs"),
				"Have it write what it makes into a folder named cache, or one whose name begins with a dot."), nil
		}
		v, checked = Verdict{Version: Version{Name: name, Content: content}}, true
		result, err := check.Admit(ctx, dir, g.Options, games...)
		if err != nil {
			return v, err
		}
		if result.Status == check.Failed {
			v.Rejection = &Rejection{name, content, result.Step, result.Problem, result.Advice, result.Evidence}
		}
	}
}

// Field parts verdicts into those who play, with the marks after them, and those who do not.
func Field(verdicts []Verdict, marks []Version) (field []Version, rejected []Rejection) {
	field, rejected = []Version{}, []Rejection{}
	for _, v := range verdicts {
		if v.Rejection != nil {
			rejected = append(rejected, *v.Rejection)
		} else {
			field = append(field, v.Version)
		}
	}
	return append(field, marks...), rejected
}

// Contents returns a text that changes whenever one of the folders does.
func Contents(dir string, names []string) string {
	var all strings.Builder
	for _, name := range names {
		content, _ := folder.Version(filepath.Join(dir, name)) // the check tells of a folder that cannot be read
		fmt.Fprintf(&all, "%q %s\n", name, content)
	}
	return all.String()
}
