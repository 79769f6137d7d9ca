package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/check"
	"github.com/sortie/sortie/internal/extbot/folder"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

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
	kinds := l.kinds(len(names) + len(marks))
	if kinds == nil { // too few to play yet: they are checked for the games to come
		kinds = l.kinds(game.MaxPlayers)
	}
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
