package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/learn/episode"
	"github.com/sortie/sortie/internal/learn/layout"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

const (
	mostGames     = 65_536
	mostProcesses = 256 // of opponents, in all the games
	usualRounds   = 500 // as in "sortie sim"
)

// open sets up the games of a session, and replies with their layout and arrays.
func open(ctx context.Context, q *request) (_ *batch, r reply, err error) {
	if q.Count < 1 || q.Count > mostGames {
		return nil, r, fmt.Errorf("num_envs must be from 1 to %s, not %d", text.Number(mostGames), q.Count)
	}
	if q.Threads < 1 {
		return nil, r, fmt.Errorf("threads must be at least 1, not %d", q.Threads)
	}
	b := &batch{threads: min(q.Threads, q.Count)}
	if b.source, err = mapsource.Open(q.Map, "", 0); err != nil {
		return nil, r, err
	}
	if b.setting, err = settingOf(q, b.source); err != nil {
		return nil, r, err
	}
	if b.shared, err = newShared(q.Count, b.setting); err != nil {
		return nil, r, err
	}
	for i := range q.Count {
		e, err := episode.New(ctx, b.setting)
		if err != nil {
			b.close()
			return nil, r, err
		}
		b.episodes = append(b.episodes, e)
		b.rows = append(b.rows, newRows(b.setting, b.shared, i))
	}
	return b, reply{Warnings: b.source.Warnings, Layout: new(b.setting.Describe()), File: b.shared.path, Arrays: b.shared.arrays}, nil
}

func settingOf(q *request, source *mapsource.Source) (*episode.Setting, error) {
	rules, err := q.Rules.Rules()
	if err != nil {
		return nil, err
	}
	rules.MaxRounds = cmp.Or(rules.MaxRounds, usualRounds)
	setting, players := &episode.Setting{Seat: game.Nobody}, q.Players
	if len(q.Opponents) > 0 {
		players = 1 + len(q.Opponents)
	}
	if setting.Layout, err = layout.New(q.Layout, source.Map, rules, players); err != nil {
		return nil, err
	}
	if _, err := game.New(game.Config{Map: source.Map, Rules: rules, Players: players}); err != nil {
		return nil, err
	}
	if q.Seat != nil {
		if setting.Seat, err = seatOf(*q.Seat, players); err != nil {
			return nil, err
		}
	}
	setting.Opponents, err = opponentsOf(q)
	return setting, err
}

func seatOf(number, players int) (game.Seat, error) {
	if number < 0 || number >= players {
		return game.Nobody, fmt.Errorf("seat must be from 0 to %d, not %d", players-1, number)
	}
	return game.Seat(number), nil
}

func opponentsOf(q *request) (opponents []roster.Spec, err error) {
	processes := 0
	for _, name := range q.Opponents {
		spec, err := roster.Parse(name)
		switch {
		case err != nil:
			return nil, err
		case spec.Kind == roster.Human:
			return nil, errors.New(`a human cannot be an opponent here: export the policy as a bot, and play it in "sortie play"`)
		case spec.Kind == roster.Process:
			processes += q.Count
		}
		opponents = append(opponents, spec)
	}
	if processes > mostProcesses {
		return nil, fmt.Errorf("each exec: opponent is a process in each game, which makes %s, and the most is %d: lower num_envs", text.Number(processes), mostProcesses)
	}
	return opponents, nil
}
