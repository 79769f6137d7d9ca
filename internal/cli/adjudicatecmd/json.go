package adjudicatecmd

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/positionfile"
)

type adjudicationResult struct {
	Round    int                 `json:"round"` // the one to come
	Position map[string]holding  `json:"position"`
	Battles  []adjudicatedBattle `json:"battles"`
	Income   map[string]int      `json:"income"` // in the round to come, for each living player
	Ending   string              `json:"ending,omitempty"`
	Winner   string              `json:"winner,omitempty"`
	Winners  []string            `json:"winners,omitempty"`
	Capitals map[string]string   `json:"capitals,omitempty"` // by the player who named it
	Seed     string              `json:"seed,omitempty"`
	Orders   map[string][]string `json:"orders,omitempty"` // as understood, in the file's notation
}

type holding struct {
	Owner  string `json:"owner"`
	Armies int    `json:"armies"`
}

type adjudicatedBattle struct {
	Territory   string             `json:"territory,omitempty"`
	Border      []string           `json:"border,omitempty"` // for a clash
	Holder      *string            `json:"holder"`
	Forces      []adjudicatedForce `json:"forces"`
	Explanation string             `json:"explanation"`
}

type adjudicatedForce struct {
	Player    string `json:"player"`
	For       string `json:"for,omitempty"`
	Defender  bool   `json:"defender,omitempty"`
	Armies    int    `json:"armies"`
	Survivors int    `json:"survivors"`
}

// adjudication is the JSON form of where g stands, and of the battles among events.
func adjudication(file *positionfile.File, g *game.Game, events []game.Event) adjudicationResult {
	v := g.Referee()
	result := adjudicationResult{Round: v.Round(), Position: map[string]holding{}, Battles: []adjudicatedBattle{}, Income: map[string]int{}, Capitals: map[string]string{}}
	for t := range board.Territory(file.Map.Size()) {
		if owner := v.Owner(t); owner != game.Nobody {
			result.Position[file.Map.Label(t)] = holding{file.Owner(owner), v.Armies(t)}
		}
	}
	for s := range game.Seat(v.Players()) {
		if t := v.Capital(s); t != board.None {
			result.Capitals[file.Players[s]] = file.Map.Label(t)
		}
		if v.Result().Winners[s] {
			result.Winners = append(result.Winners, file.Players[s])
		}
		if v.MustAct(s) {
			result.Income[file.Players[s]] = g.View(s).ToPlace()
		}
	}
	if end := v.Result(); end.Ending != 0 {
		result.Round, result.Ending = v.Round()+1, end.Ending.String()
		if end.Winner != game.Nobody {
			result.Winner = file.Players[end.Winner]
		}
	}
	narrator := narrate.Narrator{Map: file.Map, Rules: v.Rules(), Names: file.Players}
	for _, e := range events {
		if e.Kind == game.EventBattle || e.Kind == game.EventClash {
			result.Battles = append(result.Battles, nameBattle(file, e, narrator.Explain(e)))
		}
	}
	return result
}

func nameBattle(file *positionfile.File, e game.Event, explanation string) adjudicatedBattle {
	battle := adjudicatedBattle{Explanation: explanation}
	if e.Kind == game.EventClash {
		battle.Border = []string{file.Map.Label(e.From), file.Map.Label(e.To)}
	} else {
		battle.Territory = file.Map.Label(e.To)
	}
	if e.Seat != game.Nobody {
		battle.Holder = new(file.Owner(e.Seat))
	}
	for _, f := range e.Forces {
		force := adjudicatedForce{Player: file.Owner(f.Seat), Defender: f.Defender, Armies: f.Armies, Survivors: f.Survivors}
		if f.Ally != game.Nobody {
			force.For = file.Players[f.Ally]
		}
		battle.Forces = append(battle.Forces, force)
	}
	return battle
}
