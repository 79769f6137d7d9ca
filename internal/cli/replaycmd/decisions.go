package replaycmd

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

// dataSet is all that --json prints before the decisions.
type dataSet struct {
	Format  string      `json:"format"`
	Version int         `json:"version"`
	Seats   []player    `json:"seats"`
	Rules   wire.Rules  `json:"rules"`
	Map     wire.Map    `json:"map"`
	Result  wire.Result `json:"result"`
}

type player struct {
	Name     string `json:"name"`
	Strategy string `json:"strategy"`
}

// decision is what a seat was shown, as a bot process would be, and what it did.
type decision struct {
	Seat     game.Seat         `json:"seat"`
	Strategy string            `json:"strategy"`
	Position wire.Position     `json:"position"`
	Events   []wire.Event      `json:"events"` // since its last decision
	Legal    []protocol.Choice `json:"legal"`
	Action   wire.Action       `json:"action"`
	Won      bool              `json:"won"`
}

// printDecisions prints a finished game as one object, a decision at a time, since it may be far larger than its record.
func (replay *replayCommand) printDecisions(cmd *cobra.Command, r *record.Record) error {
	end, err := r.Replay(func(*game.Game, record.Entry) error { return cmd.Context().Err() })
	if err == nil {
		_, err = replay.judge(r, end)
	}
	if err == nil && !r.Finished() {
		err = errors.New("the game is unfinished, so what its players saw is still their secret: ask for --json when it is over")
	}
	if err != nil {
		return err
	}
	v := end.Referee()
	head := dataSet{Format: "sortie-decisions", Version: 1, Rules: wire.FromRules(v.Rules()), Map: wire.FromMapUnder(v.Rules(), v.Map()), Result: wire.FromResult(v)}
	for _, seat := range r.Seats {
		head.Seats = append(head.Seats, player{seat.Name, seat.Strategy})
	}
	opening, err := json.Marshal(head)
	if err != nil {
		return err
	}
	out, separator := bufio.NewWriter(cmd.OutOrStdout()), ""
	fmt.Fprintf(out, `%s,"decisions":[`, bytes.TrimSuffix(opening, []byte("}")))
	err = eachDecision(r, v.Result(), replay.viewer, func(d decision) error {
		data, err := json.Marshal(d)
		fmt.Fprintf(out, "%s%s", separator, data)
		separator = ","
		return cmp.Or(err, cmd.Context().Err())
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "]}")
	return out.Flush()
}

// eachDecision yields the actions of one seat, or with Nobody of all. A resignation for a fault is no decision.
func eachDecision(r *record.Record, result game.Result, only game.Seat, yield func(decision) error) error {
	var before game.Game
	seats := make([]decision, len(r.Seats)) // the next of each
	for s, seat := range r.Seats {
		seats[s] = decision{Seat: game.Seat(s), Strategy: seat.Strategy, Won: result.Winners[s]}
	}
	faulted := false
	_, err := r.Replay(func(g *game.Game, e record.Entry) (err error) {
		switch acts := e.Action != (game.Action{}); {
		case e.Strategy != "":
			seats[e.Seat].Strategy = e.Strategy
			return nil
		case e.Fault != "":
			faulted = true
			return nil
		case acts && e.Seat != game.Nobody && !faulted && (only == game.Nobody || only == e.Seat):
			d, v := seats[e.Seat], before.View(e.Seat)
			d.Position, d.Action = wire.FromPosition(v.Position()), wire.FromAction(e.Action)
			d.Legal, d.Events = append([]protocol.Choice{}, protocol.Legal(v)...), append([]wire.Event{}, d.Events...)
			seats[e.Seat].Events, err = nil, yield(d)
		}
		for s := range game.Seat(len(seats)) {
			for event := range g.EventsFor(s) {
				if only == game.Nobody || only == s {
					seats[s].Events = append(seats[s].Events, wire.FromEvent(event))
				}
			}
		}
		before.CopyFrom(g)
		faulted = false
		return err
	})
	return err
}
