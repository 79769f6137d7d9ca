package adjudicatecmd

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/postal"
	"github.com/sortie/sortie/internal/text"
)

// story is a round as one side saw it, or as the game master did.
type story struct {
	narrator narrate.Narrator
	view     *game.View
	round    int
	owners   []game.Seat // before the round
	remarks  []string
}

// beginStory notes what a view shows before the round is resolved. Of the drafts
// it remarks on what is legal but may be an oversight.
func beginStory(round *postal.Round, v *game.View, drafts []*game.View) story {
	players := round.Players
	s := story{
		narrator: narrate.Narrator{Map: v.Map(), Rules: v.Rules(), Names: players},
		view:     v, round: v.Round(), owners: v.Position().Owners,
	}
	for _, draft := range drafts {
		if !draft.MustAct(draft.Seat()) {
			continue
		}
		name, recalled := players[draft.Seat()], round.Recalled[draft.Seat()]
		for _, order := range recalled {
			s.remarks = append(s.remarks, recallNotice(round, draft.Seat(), order)+".")
		}
		if len(draft.Orders())+len(recalled) == 0 {
			s.remarks = append(s.remarks, name+" gives no orders, and holds.")
		}
		if lost := draft.ToPlace(); lost > 0 {
			s.remarks = append(s.remarks, fmt.Sprintf("%s does not deploy %s of income, which is lost.", name, text.Armies(lost)))
		}
	}
	return s
}

func recallNotice(round *postal.Round, s game.Seat, order game.Action) string {
	return fmt.Sprintf("%s keeps %s in %s: the column was to support %s, who has resigned",
		round.Players[s], text.Armies(order.Amount()), round.Game.Referee().Map().Label(order.From()), round.Players[order.Ally()])
}

// tell writes the round just resolved as comments: everybody's orders, then what came of them.
func (s story) tell(w io.Writer, events []game.Event) {
	orders := make([][]string, s.view.Players())
	var outcomes []string
	for _, e := range events {
		switch e.Kind {
		case game.EventSeal, game.EventRound:
		case game.EventPlace, game.EventMarch, game.EventResign:
			orders[e.Seat] = append(orders[e.Seat], s.order(e))
		case game.EventOver:
			outcomes = append(outcomes, s.narrator.Event(e)+s.reasonForWin())
		default:
			outcomes = append(outcomes, s.narrator.Event(e))
		}
	}
	switch {
	case outcomes != nil:
	case s.view.Seat() != game.Nobody && s.view.Rules().Fog:
		outcomes = []string{"There is no battle in sight."}
	default:
		outcomes = []string{"There is no battle."}
	}
	fmt.Fprintf(w, "# Round %d\n", s.round)
	for _, paragraph := range append(orders, s.remarks, outcomes) {
		if len(paragraph) > 0 {
			fmt.Fprintf(w, "#\n# %s\n", strings.Join(paragraph, "\n# "))
		}
	}
	fmt.Fprintln(w)
}

func (s story) order(e game.Event) string {
	if e.Kind != game.EventMarch || e.To == board.None || e.Other != game.Nobody || s.owners[e.To] == e.Seat || !s.view.Allied(e.Seat, s.owners[e.To]) {
		return s.narrator.Event(e)
	}
	m, source := s.view.Map(), "out of the fog"
	if e.From != board.None {
		source = "from " + m.Label(e.From)
	}
	return fmt.Sprintf("%s transfers %s %s to %s in %s.", s.narrator.Name(e.Seat), text.Armies(e.Amount), source, s.narrator.Name(s.owners[e.To]), m.Label(e.To))
}

// reasonForWin is a sentence to follow the winner's name, if a goal decided the game.
func (s story) reasonForWin() string {
	have, need := s.view.Progress(s.view.Result().Winner)
	switch goal := s.view.Rules().Goal; {
	case need == 0 || have < need:
	case goal == game.GoalCapitals:
		return " The winning side holds every capital."
	case goal == game.GoalShare:
		return fmt.Sprintf(" The winning side holds %d of the %d territories, and needed %d.", have, s.view.Map().Size(), need)
	}
	return ""
}

// viewsOf returns the views of the seats that pass a test.
func viewsOf(g *game.Game, picks func(game.Seat) bool) (views []*game.View) {
	for s := range game.Seat(g.Referee().Players()) {
		views = append(views, g.View(s))
	}
	return slices.DeleteFunc(views, func(v *game.View) bool { return !picks(v.Seat()) })
}
