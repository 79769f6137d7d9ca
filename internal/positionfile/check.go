package positionfile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// The rules refuse an unsound position too, but know no names or lines. These
// checks say what is wrong in the file's own words.

func (p *parser) alive(s game.Seat) bool {
	seat := p.Start.Seats[s]
	return !seat.Out && (p.Start.Phase == game.PhaseClaim || seat.Hidden && p.Start.Unseen != nil || slices.Contains(p.Start.Owners, s))
}

// checkAgainstBoard checks what other lines say of the players and territories against the board.
func (p *parser) checkAgainstBoard(sections map[string]section) {
	start := p.Start
	for s := range game.Seat(len(p.Players)) {
		if t := slices.Index(start.Owners, s); t >= 0 && start.Seats[s].Out {
			at := p.given["out"]
			if start.Seats[s].Resigned {
				at = p.given["resigned"]
			}
			p.failf(at, "%s is out, but holds %s; the armies of one who resigns turn neutral", p.Players[s], p.Map.Label(board.Territory(t)))
		}
	}
	for _, t := range start.Taken {
		if start.Owners[t] != start.Turn {
			p.failf(p.given["taken"], "%s is not %s's, whose turn it is", p.Map.Label(t), p.Players[start.Turn])
		}
	}
	if start.Phase == game.PhaseSetup && start.Seats[start.Turn].Reserve == 0 {
		p.failf(p.given["turn"], "the phase setup needs a section [reserves], with a line like \"%s: 12\"", p.Players[start.Turn])
	}
	if start.Phase != game.PhaseOver {
		p.checkGoal(sections)
	}
	p.checkSight(sections["position"].line)
}

func (p *parser) checkGoal(sections map[string]section) {
	var lacking []string
	for s := range game.Seat(len(p.Players)) {
		seat := p.Start.Seats[s]
		switch {
		case !p.alive(s), p.settingUp() && (!p.naming || s >= p.Start.Turn):
		case p.Rules.Goal == game.GoalCapitals && p.Start.Capitals[s] == board.None,
			p.Rules.Goal == game.GoalMissions && p.missionLines[s].number == 0 && p.Shows(s):
			lacking = append(lacking, p.Players[s])
		case seat.Destroyed && p.alive(game.Seat(seat.Mission.Destroy-1)):
			p.failf(p.missionLines[s], "%s is still in the game, and so has not been destroyed", p.Players[seat.Mission.Destroy-1])
		}
	}
	switch {
	case lacking == nil:
	case p.Rules.Goal == game.GoalCapitals:
		example := max(slices.Index(p.Start.Owners, game.Seat(slices.Index(p.Players, lacking[0]))), 0)
		p.failf(cmp.Or(sections["capitals"].line, p.given["goal"]), "goal capitals needs a capital for %s: under [capitals], add a line like \"%s: %s\"",
			text.List(lacking, "and"), lacking[0], p.Map.Label(board.Territory(example)))
	default:
		p.warnf(cmp.Or(sections["missions"].line, p.given["goal"]),
			"%s dealt a mission at random: under [missions], add a line like \"%s: 24 territories\", or \"%[2]s: %s\" if that is meant",
			someOf(lacking), lacking[0], unknownMission)
	}
}

// checkSight refuses fog where the viewers can see.
func (p *parser) checkSight(at line) {
	hidden := make([]bool, p.Map.Size())
	for _, t := range p.Start.Unseen {
		hidden[t] = true
	}
	ours := func(t board.Territory) bool { return slices.Contains(p.Viewers, p.Start.Owners[t]) }
	for from := range board.Territory(len(hidden)) {
		for _, to := range p.Map.Neighbours(from) {
			for _, ends := range [][2]board.Territory{{from, to}, {to, from}} {
				if hidden[ends[0]] && ours(ends[1]) {
					p.failf(at, "%s cannot be unseen: it borders %s, which is %s's", p.Map.Label(ends[0]), p.Map.Label(ends[1]), p.Owner(p.Start.Owners[ends[1]]))
					hidden[ends[0]] = false
				}
			}
		}
	}
}

var (
	seatNumber   = regexp.MustCompile(`^seat \d`)
	phaseMisfits = regexp.MustCompile(`phase|turn belongs`)
)

// checkStart has the rules check the position, and reports whether it is sound.
func (p *parser) checkStart(at line) bool {
	g, err := game.New(p.Config(game.Key{}))
	if err != nil {
		if phaseMisfits.MatchString(err.Error()) {
			at = cmp.Or(p.given["battle"], p.given["turn"], at)
		}
		p.failf(at, "%s", seatNumber.ReplaceAllStringFunc(err.Error(), func(seat string) string {
			s, _ := strconv.Atoi(seat[len("seat "):])
			return p.Players[s]
		}))
		return false
	}
	result := g.Referee().Result()
	if p.ending != 0 && (result.Ending != p.ending || p.ending == game.Won && p.Rules.Team(result.Winner) != p.Rules.Team(p.winner)) {
		p.failf(p.given["result"], "the position does not fit the result %s", text.Quote(p.given["result"].text))
		return false
	}
	return true
}
