package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/sortie/sortie/internal/extbot/folder"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/wholefile"
)

// Venue is where and how a league's games are played.
type Venue struct {
	Options roster.Options
	NewPool func(*tournament.Schedule) (tournament.Pool, error)
	// Stored is told how many games have just been stored.
	Stored func(games int)
}

// errChanged stops the play so that it can go on without a bot that has changed.
var errChanged = errors.New("a bot has changed")

// Play plays out the round under way, if there is one, and ends it. A bot whose folder
// changes meanwhile is no longer that version: its other tables are called off, and it is among the changed.
func (k *Keeper) Play(ctx context.Context, venue Venue) (changed []string, err error) {
	for {
		isOff := func(t tournament.Table) bool {
			return slices.ContainsFunc(t.Players, func(p int) bool { return slices.Contains(changed, k.draw.Field[p].Name) })
		}
		changed = append(changed, k.outdated(slices.DeleteFunc(k.Waiting(), isOff))...)
		tables := slices.DeleteFunc(k.Waiting(), isOff)
		if len(tables) == 0 {
			return changed, k.endRound(time.Now())
		}
		err := k.playTables(ctx, venue, tables)
		if err != nil && (ctx.Err() != nil || !errors.Is(err, errChanged) && k.outdated(tables) == nil) {
			return changed, err
		}
	}
}

// outdated returns the names of those at some of the draw's tables who are no longer the version that was drawn.
func (l *League) outdated(tables []tournament.Table) (names []string) {
	seen := map[int]bool{}
	for _, t := range tables {
		for _, p := range t.Players {
			if v := l.draw.Field[p]; !seen[p] && !l.IsCurrent(v) {
				names = append(names, v.Name)
			}
			seen[p] = true
		}
	}
	return names
}

func (k *Keeper) playTables(ctx context.Context, venue Venue, tables []tournament.Table) error {
	schedule, err := k.Schedule(k.draw.Field, tables, venue.Options)
	if err != nil {
		return err
	}
	pool, err := venue.NewPool(schedule)
	if err != nil {
		return err
	}
	defer pool.Close()
	ctx, stop := context.WithCancelCause(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer stop(nil)
	watching.Go(func() { k.watch(ctx, tables, stop) })

	err = tournament.NewResults(schedule).Run(ctx, pool, func(blocks []tournament.Block) error {
		for _, b := range blocks {
			if k.outdated(tables[b.Number:b.Number+1]) != nil {
				return errChanged
			}
			b.Number = tables[b.Number].Deal
			if err := k.store(b); err != nil {
				return err
			}
			venue.Stored(len(b.Games))
		}
		return nil
	})
	if errors.Is(err, context.Canceled) {
		return cmp.Or(context.Cause(ctx), err)
	}
	return err
}

// watch stops the play when a bot changes. Results may never come to show it: workers that have the new version are turned away.
func (l *League) watch(ctx context.Context, tables []tournament.Table, stop context.CancelCauseFunc) {
	const pace = 2 * time.Second
	for l.outdated(tables) == nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pace):
		}
	}
	stop(errChanged)
}

// store writes the records first, so that every game in the log has one.
func (k *Keeper) store(b tournament.Block) error {
	for i, g := range b.Games {
		if g.Record == nil {
			return fmt.Errorf("game %d came without its record; run the same Sortie on every worker", b.Number+i)
		}
		if err := wholefile.WriteWithFolder(k.RecordPath(b.Number+i), g.Record); err != nil {
			return err
		}
	}
	return k.add(entry{Played: new(b.WithoutRecords())})
}

// IsCurrent reports whether a version is what its folder, or this program, now holds.
func (l *League) IsCurrent(v Version) bool {
	if v.Mark != "" {
		now, err := markOf(tournament.Entrant{Label: v.Name, Player: v.Mark})
		return err == nil && now == v
	}
	content, err := folder.Version(l.folderOf(v.Name))
	return err == nil && content == v.Content
}

// Schedule lays some of a field's tables out as a tournament, whose blocks they are in that order.
func (l *League) Schedule(field []Version, tables []tournament.Table, options roster.Options) (*tournament.Schedule, error) {
	plan := l.plan()
	plan.Listed, plan.Record = tables, true
	plan.StartLimit, plan.MoveLimit, plan.TimeBank = options.StartLimit, options.MoveLimit, options.TimeBank
	if options.Sandbox != nil {
		plan.SandboxMemory = options.Sandbox.Memory
	}
	// A worker need not have, nor a folder still hold, a bot that sits at none of the tables.
	plan.Entrants = make([]tournament.Entrant, len(field))
	for i, v := range field {
		plan.Entrants[i] = tournament.Entrant{Label: v.Name, Player: "random"}
	}
	for _, t := range tables {
		for _, p := range t.Players {
			if plan.Entrants[p].Player = field[p].Mark; field[p].Mark == "" {
				plan.Entrants[p].Player = l.folderOf(field[p].Name)
			}
		}
	}
	return tournament.NewSchedule(plan)
}

// Coming returns a game that the next run would play with this field, without its result.
func (l *League) Coming(field []Version, number int) (Game, bool) {
	tables := l.Waiting()
	if !l.goesOn(field) {
		tables = l.DrawFor(field).Tables
	}
	for _, t := range tables {
		if number >= t.Deal && number < t.Deal+t.Seats {
			return Game{Number: number, Round: len(l.Rounds) + 1, Field: field, Table: t}, true
		}
	}
	return Game{}, false
}
