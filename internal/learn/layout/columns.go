package layout

import (
	"strconv"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// Table is one part of an observation, stored row by row.
type Table struct {
	Name    string   `json:"name"`
	Rows    int      `json:"rows"`
	Columns []string `json:"columns"`
	start   int
}

// column is a place in a table's rows, or absent where the rules have no use for it.
type column int

const absent column = -1

func (t *Table) add(name string) column {
	t.Columns = append(t.Columns, name)
	return column(len(t.Columns) - 1)
}

func (t *Table) addIf(wanted bool, name string) column {
	if !wanted {
		return absent
	}
	return t.add(name)
}

// addForEach adds a column for each seat, from the viewer's on, and returns the first.
func (t *Table) addForEach(players int, name string) column {
	for i := range players {
		t.add(name + "_" + strconv.Itoa(i))
	}
	return column(len(t.Columns) - players)
}

func (t *Table) end() int { return t.start + t.Rows*len(t.Columns) }

func (t *Table) row(observation []float32, i int) row {
	return observation[t.start+i*len(t.Columns):][:len(t.Columns)]
}

type row []float32

func (r row) set(c column, value float32) {
	if c != absent {
		r[c] = value
	}
}

// columns says where each number of an observation stands.
type columns struct {
	territory struct {
		Table
		owner, ownArmies, otherArmies, border column
		card, moveFrom, moveTo                column
		neutral, unseen, capital, dugIn       column
		deployed, spare, arriving, supporting column
		teamDeployed, teamArriving            column
	}
	continent struct {
		Table
		share, mission column
	}
	seat struct {
		Table
		alive, territories, armies, income, turn, cards column
		symbols                                         [board.Wild + 1]column
		ally, progress, quarry                          column
	}
	game struct {
		Table
		phases                                               [game.PhaseOver + 1]column
		toPlace, round, conquered, setsTraded, nextSet       column
		untilIncome                                          column
		missionTerritories, missionArmies, missionContinents column
	}
}

func newColumns(m *board.Map, rules game.Rules, players int) (all columns) {
	turns, cards, teams := rules.Mode == game.Turns, rules.Cards != game.CardsNone, rules.Teams > 0
	missions := rules.Goal == game.GoalMissions

	t := &all.territory
	t.Table = Table{Name: "territories", Rows: m.Size()}
	t.owner = t.addForEach(players, "owner")
	t.ownArmies, t.otherArmies, t.border = t.add("own_armies"), t.add("other_armies"), t.add("border")
	t.card, t.moveFrom, t.moveTo = t.addIf(cards, "card"), t.addIf(turns, "move_from"), t.addIf(turns, "move_to")
	t.neutral, t.unseen = t.addIf(rules.Neutral == game.NeutralOn, "neutral"), t.addIf(rules.Fog, "unseen")
	t.capital, t.dugIn = t.addIf(rules.Goal == game.GoalCapitals, "capital"), t.addIf(rules.Advance == game.AdvanceTrench, "dug_in")
	t.deployed, t.spare, t.arriving = t.addIf(!turns, "deployed"), t.addIf(!turns, "spare"), t.addIf(!turns, "arriving")
	t.supporting = t.addIf(hasSupport(rules), "supporting")
	t.teamDeployed, t.teamArriving = t.addIf(!turns && teams, "team_deployed"), t.addIf(!turns && teams, "team_arriving")

	c := &all.continent
	c.Table = Table{Name: "continents", Rows: m.Continents(), start: t.end()}
	c.share, c.mission = c.addForEach(players, "share"), c.addIf(missions, "mission")

	s := &all.seat
	s.Table = Table{Name: "seats", Rows: players, start: c.end()}
	s.alive, s.territories, s.armies, s.income = s.add("alive"), s.add("territories"), s.add("armies"), s.add("income")
	s.turn, s.cards = s.addIf(turns, "turn"), s.addIf(cards, "cards")
	for symbol := range board.Wild + 1 {
		s.symbols[symbol] = s.addIf(cards, symbol.String())
	}
	s.ally, s.progress, s.quarry = s.addIf(teams, "ally"), s.addIf(rules.Goal != game.GoalConquest, "progress"), s.addIf(missions, "quarry")

	g := &all.game
	g.Table = Table{Name: "game", Rows: 1, start: s.end()}
	for phase, occurs := range [len(g.phases)]bool{
		game.PhaseClaim: rules.Setup == game.SetupClaim || rules.Goal == game.GoalCapitals,
		game.PhaseSetup: rules.Setup != game.SetupQuick,
		game.PhaseTrade: cards, game.PhasePlace: turns, game.PhaseAttack: turns, game.PhaseOccupy: turns, game.PhaseFortify: turns,
		game.PhaseOrders: !turns,
	} {
		g.phases[phase] = g.addIf(occurs, "phase_"+game.Phase(phase).String())
	}
	g.toPlace, g.round, g.conquered = g.add("to_place"), g.add("round"), g.addIf(cards, "conquered")
	g.setsTraded, g.nextSet = g.addIf(cards, "sets_traded"), g.addIf(cards, "next_set")
	g.untilIncome = g.addIf(rules.BuildEvery > 1, "until_income")
	g.missionTerritories, g.missionArmies = g.addIf(missions, "mission_territories"), g.addIf(missions, "mission_armies")
	g.missionContinents = g.addIf(missions, "mission_continents")
	return all
}
