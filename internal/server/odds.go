package server

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

// The largest questions about odds.
const (
	maxOddsArmies = 100_000 // attackers, and defenders in all
	maxOddsPath   = 50
)

func (s *Server) odds(r *http.Request) (result any, err error) {
	attackers, err := parseNumber("attackers", r.URL.Query().Get("attackers"), 1, maxOddsArmies)
	if err != nil {
		return nil, err
	}
	stopAt, err := number(r, "stop_at", 0, 0, maxOddsArmies)
	if err != nil {
		return nil, err
	}
	var path []int
	total := 0
	for typed := range strings.SplitSeq(r.URL.Query().Get("defenders"), ",") {
		defenders, err := parseNumber("defenders", typed, 1, maxOddsArmies)
		if err != nil {
			return nil, err
		}
		path, total = append(path, defenders), total+defenders
	}
	if len(path) > maxOddsPath || total > maxOddsArmies {
		return nil, apierror.BadRequest.Because("a path has at most %d territories and %d defenders in all", maxOddsPath, maxOddsArmies)
	}
	dice, err := text.WholeForEach("defence_dice", cmp.Or(r.URL.Query().Get("defence_dice"), "2"),
		combat.MaxDefenceDice, combat.ThirdDefenceDie, len(path), "territory")
	if err != nil {
		return nil, apierror.BadRequest.Wrap(err)
	}
	err = s.thinking.Do(r.Context(), func() (err error) {
		result, err = pathOdds(attackers, path, stopAt, dice)
		return apierror.BadRequest.Wrap(err)
	})
	return result, err
}

func pathOdds(attackers int, defenders []int, stopAt int, defenceDice []int) (object, error) {
	path, err := odds.PathAgainst(attackers, defenders, stopAt, defenceDice)
	if err != nil {
		return nil, err
	}
	wins, outcomes := []float64{}, []object{}
	for _, step := range path.Steps {
		wins = append(wins, step.Win)
	}
	if len(defenders) == 1 {
		single, err := odds.BattleAgainst(attackers, defenders[0], stopAt, defenceDice[0])
		if err != nil {
			return nil, err
		}
		for _, o := range single.Outcomes {
			outcomes = append(outcomes, object{"attackers": o.Attackers, "defenders": o.Defenders, "chance": o.P})
		}
	}
	return object{
		"win": path.Win, "percent": text.Percent(path.Win), "attackers": path.Steps[len(wins)-1].Survivors,
		"path": wins, "outcomes": outcomes,
	}, nil
}

type force struct {
	Seat     game.Seat  `json:"seat"`
	Name     string     `json:"name"`
	Armies   int        `json:"armies"`
	For      *game.Seat `json:"for"`
	Defender bool       `json:"defender"`
}

func battle(r *http.Request) (any, error) {
	body, err := readJSON[struct {
		Combat string  `json:"combat"`
		Losses string  `json:"losses"`
		Forces []force `json:"forces"`
	}](r)
	if err != nil {
		return nil, err
	}
	b, err := readBattle(body.Combat, body.Losses, body.Forces)
	if err != nil {
		return nil, apierror.BadRequest.Wrap(err)
	}
	survivors, holder := make([]int, len(b.Forces)), game.Nobody
	if i := b.Resolve(survivors); i >= 0 {
		holder = body.Forces[i].Seat
	}
	var names []string
	for _, f := range body.Forces {
		names = append(names, cmp.Or(f.Name, fmt.Sprintf("Seat %d", f.Seat)))
	}
	return object{"holder": holder, "survivors": survivors, "explanation": narrate.Explain(b, names)}, nil
}

func readBattle(rule, losses string, forces []force) (b combat.Battle, err error) {
	if b.Rule, err = combat.ParseRule(rule); err != nil {
		return b, err
	}
	if b.Losses, err = combat.ParseLosses(cmp.Or(losses, combat.Largest.String())); err != nil {
		return b, err
	}
	indexOf := func(s game.Seat) int { return slices.IndexFunc(forces, func(f force) bool { return f.Seat == s }) }
	for i, f := range forces {
		if f.Seat < 0 || f.Seat > game.Neutral || indexOf(f.Seat) != i {
			return b, fmt.Errorf("each force needs a seat of its own, from 0 to %d", game.Neutral)
		}
		b.Forces = append(b.Forces, combat.Force{Armies: f.Armies, Defender: f.Defender, Supports: f.For != nil})
		if f.For != nil {
			b.Forces[i].For = indexOf(*f.For)
		}
	}
	return b, b.Check()
}
