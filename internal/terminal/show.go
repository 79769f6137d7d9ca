package terminal

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

func continentNames(m *board.Map) []string {
	var names []string
	for c := range board.Continent(m.Continents()) {
		names = append(names, m.ContinentName(c))
	}
	return names
}

func (s *session) board(v *game.View, words []string) error {
	if v = s.sight(v); len(words) == 0 {
		s.console.print(s.painter().board(v)...)
		return nil
	}
	c, err := text.NewNames("continent", continentNames(v.Map())).Find(strings.Join(words, " "))
	if err != nil {
		return err
	}
	s.console.sayf("%s %+d", s.console.bold(v.Map().ContinentName(board.Continent(c))), v.Map().Bonus(board.Continent(c)))
	for _, t := range v.Map().Members(board.Continent(c)) {
		s.showFacing(v, t, v.Map().Neighbours(t))
	}
	return nil
}

// showFacing draws a territory, and after it some of its neighbours.
func (s *session) showFacing(v *game.View, t board.Territory, neighbours []board.Territory) {
	p := s.painter()
	var shown []string
	for _, other := range neighbours {
		shown = append(shown, p.territory(v, other, 1))
	}
	s.console.sayf("%s → %s", p.territory(v, t, 2), cmp.Or(strings.Join(shown, ", "), "nowhere"))
}

func (s *session) look(v *game.View, words []string) error {
	p, err := s.parser.parse(words, grammar{lone: func(board.Territory) bool { return true }, usage: "look TERRITORY"})
	if err != nil {
		return err
	}
	v = s.sight(v)
	m, painter := v.Map(), s.painter()
	s.console.say(s.describe(v, p.to))
	for t := range board.Territory(m.Size()) {
		switch out, in := m.Borders(p.to, t), m.Borders(t, p.to); {
		case out && in:
			s.console.print("  " + painter.territory(v, t, 2))
		case out:
			s.console.print("  " + painter.territory(v, t, 2) + " (one way, to there)")
		case in:
			s.console.print("  " + painter.territory(v, t, 2) + " (one way, from there)")
		}
	}
	return nil
}

// describe tells all that is known of a territory.
func (s *session) describe(v *game.View, t board.Territory) string {
	m, n, known := v.Map(), s.commentary.narrator, s.painter().known(v, t)
	line := fmt.Sprintf("%s, in %s, ", s.console.bold(m.Label(t)), m.ContinentName(m.ContinentOf(t)))
	switch {
	case v.Sees(t):
		line += fmt.Sprintf("is held by %s with %s.", n.Name(known.Owner), text.Armies(known.Armies))
	case known.Round == 0:
		line += "is under fog, and you have never seen it."
	default:
		line += fmt.Sprintf("is under fog. When you last saw it, in round %d, %s held it with %s.", known.Round, n.Name(known.Owner), text.Armies(known.Armies))
	}
	if founder := capitalOf(v, t); founder != game.Nobody {
		line += fmt.Sprintf(" It is the capital that %s named.", n.Name(founder))
	}
	if hasDice(v) && v.DefenceDice(t) > combat.MaxDefenceDice {
		line += fmt.Sprintf(" It defends with up to %d dice.", v.DefenceDice(t))
	}
	return line
}

func (s *session) mine(v *game.View, _ []string) error {
	var inner, waiting []string
	for t := range v.Own() {
		if dugIn(v, t) {
			waiting = append(waiting, fmt.Sprintf("%s (%d)", v.Map().Label(t), v.Armies(t)))
		} else if v.IsBorder(t) {
			s.showFacing(v, t, slices.Collect(v.Targets(t)))
		} else {
			inner = append(inner, fmt.Sprintf("%s (%d)", v.Map().Label(t), v.Armies(t)))
		}
	}
	if waiting != nil {
		s.console.say("Taken this turn, and so unable to attack until the next: " + text.List(waiting, "and") + ".")
	}
	if inner != nil {
		s.console.say("Behind the front: " + text.List(inner, "and") + ".")
	}
	return nil
}

func (s *session) standings(v *game.View, _ []string) error {
	s.console.print(s.painter().players(s.sight(v))...)
	s.showMission(v)
	if pays := v.NextSet(); pays > 0 && pays == v.Rules().CardCap {
		s.console.sayf("The next set of cards pays %d, and no set pays more.", pays)
	} else if pays > 0 {
		s.console.sayf("The next set of cards pays %d.", pays)
	}
	return nil
}

func (s *session) log(*game.View, []string) error {
	events := slices.Concat(s.commentary.log[:]...)
	if len(events) == 0 {
		s.console.say("Nothing has happened yet.")
	}
	for _, e := range events {
		s.console.sayAll(s.commentary.retell(s.console.style, s.commentary.narrator, e, math.MaxInt))
	}
	return nil
}

func (s *session) cards(v *game.View, _ []string) error {
	if s.showTeamCards(v); len(v.Hand()) == 0 {
		s.console.say("You hold no cards. Take a territory in your turn to draw one.")
		return nil
	}
	s.showHand(v)
	return nil
}

func (s *session) showTeamCards(v *game.View) {
	for _, mate := range teammates(v) {
		if hand := v.HandOf(mate); len(hand) > 0 {
			s.exposed = v.Seat()
			s.console.sayf("%s holds %s.", s.commentary.narrator.Name(mate), s.commentary.narrator.Cards(hand))
		}
	}
}

func (s *session) showHand(v *game.View) {
	s.exposed = v.Seat()
	var cards []string
	for i, card := range v.Hand() {
		name := s.commentary.narrator.Card(card)
		if t := v.Map().Face(card).Territory; t != board.None && owns(v)(t) {
			name = s.console.owned(v.Seat(), name) + " yours"
		}
		cards = append(cards, fmt.Sprintf("[%d] %s", i+1, name))
	}
	s.console.say("Your cards: " + strings.Join(cards, ", "))
	if _, pays := bestSet(v); pays > 0 && v.MayTrade() {
		s.console.say(s.console.bold(fmt.Sprintf(`You hold a set: "trade" cashes it for %d armies.`, pays)))
	}
}

func (s *session) odds(v *game.View, words []string) error {
	if len(words) == 0 {
		s.showAttacks(v, math.MaxInt)
		return nil
	}
	p, err := s.target(v, words, "odds [[FROM] TO]")
	switch {
	case err != nil:
		return err
	case !faces(v, p.from, p.to):
		return fmt.Errorf("you cannot attack %s from %s", v.Map().Label(p.to), v.Map().Label(p.from))
	}
	s.console.say(s.prospect(v, route{p.from, p.to}))
	return nil
}

// prospect tells what would come of attacking with all that can go.
func (s *session) prospect(v *game.View, r route) string {
	attackers, defenders, m := v.Spare(r.from), v.Armies(r.to), v.Map()
	if attackers < 1 {
		return fmt.Sprintf("%s has no army to spare.", m.Label(r.from))
	}
	if dugIn(v, r.from) {
		return fmt.Sprintf("%s was taken this turn, and cannot attack until the next.", m.Label(r.from))
	}
	battle := fmt.Sprintf("%s → %s (%s), %d against %d: ", m.Label(r.from), m.Label(r.to), s.commentary.narrator.Name(v.Owner(r.to)), attackers, defenders)
	if hasDice(v) {
		fight := odds.LookupAgainst(attackers, defenders, v.DefenceDice(r.to))
		battle += s.console.bold(text.Percent(fight.Win)) + " to win"
		if dice := min(defenders, v.DefenceDice(r.to)); dice > combat.MaxDefenceDice {
			battle += fmt.Sprintf(" against %d dice", dice)
		}
		if fight.Win < 0.001 {
			return battle + "."
		}
		return battle + fmt.Sprintf(", about %.0f left.", fight.Attackers/fight.Win)
	}
	battle += fmt.Sprintf("that %s. It takes %d to win", s.console.bold(certainResult(v, attackers, r.to)), defenders+1)
	if v.Rules().Combat == combat.Rognlie || defenders == 0 {
		return battle + "."
	}
	return battle + fmt.Sprintf(", and %d to lose none.", 2*defenders)
}

// certainResult tells what so many attackers do to a territory without dice.
func certainResult(v *game.View, attackers int, to board.Territory) string {
	left, defendersLeft := combat.Duel(v.Rules().Combat, attackers, v.Armies(to))
	if left > 0 {
		return fmt.Sprintf("wins with %d left", left)
	}
	return fmt.Sprintf("loses, leaving %d", defendersLeft)
}

// showAttacks lists up to so many attacks, the most promising first.
func (s *session) showAttacks(v *game.View, most int) {
	var routes []route
	for from := range v.Own() {
		for to := range v.Targets(from) {
			if v.Spare(from) > 0 {
				routes = append(routes, route{from, to})
			}
		}
	}
	if len(routes) == 0 && slices.ContainsFunc(slices.Collect(v.Sources()), func(t board.Territory) bool { return dugIn(v, t) }) {
		s.console.say("You have no army to attack with: those on land taken this turn must wait for the next.")
		return
	}
	if len(routes) == 0 {
		s.console.say("You have no army to attack with.")
		return
	}
	promise := func(r route) float64 {
		if hasDice(v) {
			return odds.LookupAgainst(v.Spare(r.from), v.Armies(r.to), v.DefenceDice(r.to)).Win
		}
		return float64(v.Spare(r.from) - v.Armies(r.to))
	}
	slices.SortStableFunc(routes, func(a, b route) int { return cmp.Compare(promise(b), promise(a)) })
	p := s.painter()
	var rows [][]string
	for _, r := range routes[:min(len(routes), most)] {
		result := fmt.Sprintf("%4s", text.PercentRounded(promise(r), 0))
		if !hasDice(v) {
			result = certainResult(v, v.Spare(r.from), r.to)
		}
		rows = append(rows, []string{"  " + p.territory(v, r.from, 2), "→ " + p.territory(v, r.to, 2), result})
	}
	s.console.print(aligned(rows)...)
	if len(routes) > most {
		s.console.say(s.console.faint(fmt.Sprintf(`  and %d more, which "odds" lists`, len(routes)-most)))
	}
}
