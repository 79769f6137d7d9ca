package page_test

import (
	"fmt"
	"testing"

	"github.com/sortie/sortie/internal/wire"
)

// standStill plays a turn game to its end for a first seat that never attacks.
func (s *site) standStill(in seat) state {
	s.t.Helper()
	for {
		now := s.atRest(in)
		if now.Status == "over" {
			return now
		}
		s.submit(in, placing(now.strongest(), now.You.ToPlace), object{"type": "end_attack"}, object{"type": "end_turn"})
	}
}

// fall returns a finished game whose first seat was eliminated well before the end, and the version at which it was.
func (s *site) fall() (in seat, end state, version int) {
	type log struct {
		Steps []struct {
			Version int
			Events  []wire.Event
		}
	}
	for {
		in = s.create(object{"players": []string{"human", "aggressive", "aggressive", "aggressive"}, "map": "random:12:1", "rules": object{"max-rounds": "30"}})
		end = s.standStill(in)
		for _, step := range ask[log](s, "games/"+in.ID+"/log?limit=2000", "", nil).Steps {
			for _, e := range step.Events {
				if e.Type == "eliminated" && *e.Seat == 0 && step.Version < end.Version-20 {
					return in, end, step.Version
				}
			}
		}
	}
}

func TestAnEliminatedPlayerIsToldTheirPlaceAndMaySkipToTheResult(t *testing.T) {
	s := newSite(t)
	in, end, version := s.fall()
	s.remembered = object{"seen": object{in.ID: version - 2}}
	p := s.sit(desktop, in)
	p.sees(".farewell", fmt.Sprintf("You came %d", end.Result.Places[0]))
	p.sees(".farewell", "took your last territory")
	p.sees(".farewell", "The game has since ended")
	p.accessible("the farewell")
	if p.text(".podium") != "" {
		t.Error("the showing has gone on to the result unasked")
	}
	p.click("Watch on")
	p.sees(".prompt", "is playing")
	p.click("Pause", "Skip to the result")
	p.sees(".podium li:first-child", "1st")
	p.accessible("the podium")
	if review := inspect[string](p.browser, "valueOf", "See where it was won and lost"); review != "#/review/"+in.ID+"/0" {
		t.Errorf("the podium's review is at %q", review)
	}
	p.click("Replay and charts")
	p.sees(".caption", "about to begin")
}

func TestAPlayerWhoResignsIsToldAtOnceAndOfferedANewGame(t *testing.T) {
	s := newSite(t)
	p := s.sit(phone, s.create(object{"players": []string{"human", passive, passive, passive}, "rules": object{"max-rounds": "20"}}))
	p.settle()
	p.click("Game", "Resign", "Yes, resign")
	p.sees(".farewell", "You came 4th of 4")
	p.sees(".farewell", "You resigned")
	p.fits("the farewell")
	p.click("Start a new game")
	p.locate("Start the game")
}

func TestAGameThatRunsToItsLastRoundSaysWhoComesFirst(t *testing.T) {
	s := newSite(t)
	in := s.create(object{"players": []string{"human", "aggressive", passive}, "rules": object{"max-rounds": "2"}})
	s.standStill(in)
	p := s.sit(desktop, in)
	p.sees(".podium h2", " first")
	p.sees(".prompt", " after the full 2 rounds")
	p.sees(".entry.over", "First place, by land and then armies, goes to")
	p.click("Sortie")
	p.sees(".games", "You came ")
}
