package episode

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/wire"
)

// A state is a line of JSON that says how the game began, its moves as
// variable-length numbers, and a CRC-32 of both. It holds the game's key.
const stateVersion = 1

type stateHeader struct {
	Version int            `json:"version"`
	Setting uint32         `json:"setting"`
	Key     game.Key       `json:"key"`
	Seat    game.Seat      `json:"seat"` // the learner's; in self-play the last mover's
	Start   *wire.Position `json:"start,omitempty"`
	// Outline serves only to say why a state does not fit. A state opens without it.
	Outline *outline `json:"outline,omitempty"`
}

var errDamagedState = errors.New("that is no state, or it is damaged")

// State returns the game as it stands, with the dice to come, for [Episode.Restore].
func (e *Episode) State() []byte { return e.encode(e.history) }

// Sample returns the state of a game that the mover cannot tell from this one.
// The key decides all that the mover does not see, and the dice to come.
func (e *Episode) Sample(key game.Key) ([]byte, error) {
	if e.Over() {
		return nil, errors.New("the episode is over, so there is nothing to sample")
	}
	var guess game.Game
	guess.Sample(e.View(), key)
	return e.encode(seating.History{Config: e.config(key.Derive("game", 0), guess.Position())}), nil
}

func (e *Episode) encode(h seating.History) []byte {
	sign := e.setting.signature()
	header := stateHeader{Version: stateVersion, Setting: sign.sum, Outline: &sign.outline, Key: h.Config.Key, Seat: e.mover}
	if h.Config.Start != nil {
		header.Start = new(wire.FromStart(h.Config.Start))
	}
	state, _ := json.Marshal(header) // it holds nothing that cannot be encoded
	state = append(state, '\n')
	for _, move := range h.Moves {
		state = appendMove(state, move)
	}
	return binary.LittleEndian.AppendUint32(state, crc32.ChecksumIEEE(state))
}

// Restore goes on from a state of a game with the same map, rules and number of
// players. Built-in opponents remember what they would have. An error changes nothing.
func (e *Episode) Restore(state []byte) error {
	header, moves, err := e.readHeader(state)
	if err != nil {
		return err
	}
	var start *game.Position
	if header.Start != nil {
		if start, err = header.Start.Position(); err != nil {
			return errDamagedState
		}
	}
	if err := e.spare.game.Reset(e.config(header.Key, start)); err != nil {
		return fmt.Errorf("%w: %v", errDamagedState, err)
	}
	replayed := e.spare.moves[:0]
	for len(moves) > 0 {
		var move seating.Move
		if move, moves = readMove(moves); e.spare.game.Apply(move.Seat, move.Action) != nil {
			return errDamagedState
		}
		replayed = append(replayed, move)
	}
	e.game.CopyFrom(&e.spare.game)
	e.history.Moves, e.spare.moves = replayed, e.history.Moves
	e.begin(header.Seat)
	if e.settle(); !e.isDrafting() {
		e.advance()
	}
	e.Rewards = [game.MaxPlayers]int8{} // no step has earned them
	return nil
}

func (e *Episode) readHeader(state []byte) (header stateHeader, moves []byte, err error) {
	end := max(len(state)-crc32.Size, 0)
	line, moves, _ := bytes.Cut(state[:end], []byte("\n"))
	switch err := json.Unmarshal(line, &header); {
	case header.Version > stateVersion:
		return header, nil, fmt.Errorf("the state has version %d, and this release of Sortie reads up to %d: upgrade it", header.Version, stateVersion)
	case err != nil || crc32.ChecksumIEEE(state[:end]) != binary.LittleEndian.Uint32(state[end:]):
		return header, nil, errDamagedState
	case header.Setting != e.setting.signature().sum:
		return header, nil, header.Outline.misfit(&e.setting.signature().outline)
	case header.Seat < 0 || int(header.Seat) >= e.setting.Players:
		return header, nil, errDamagedState
	}
	return header, moves, nil
}

func appendMove(data []byte, move seating.Move) []byte {
	a := move.Action
	third := a.Amount()
	if a.Kind() == game.KindTrade {
		third = int(a.Cards()[2])
	}
	data = append(data, byte(a.Kind()), byte(move.Seat)|byte(a.Ally()+1)<<4)
	for _, n := range [...]int{int(a.From()), int(a.To()), third} {
		data = binary.AppendVarint(data, int64(n))
	}
	return data
}

// readMove returns the zero action, which no game accepts, for what is no move.
func readMove(data []byte) (move seating.Move, rest []byte) {
	if len(data) < 2 {
		return move, nil
	}
	var operands [3]int
	rest = data[2:]
	for i := range operands {
		n, size := binary.Varint(rest)
		if size <= 0 {
			return move, nil
		}
		operands[i], rest = int(n), rest[size:]
	}
	action := actionOf(game.Kind(data[0]), board.Territory(operands[0]), board.Territory(operands[1]), operands[2], game.Seat(data[1]>>4)-1)
	return seating.Move{Seat: game.Seat(data[1] & 15), Action: action}, rest
}

func actionOf(kind game.Kind, from, to board.Territory, n int, ally game.Seat) game.Action {
	switch kind {
	case game.KindClaim:
		return game.Claim(to)
	case game.KindPlace:
		return game.Place(to, n)
	case game.KindTrade:
		return game.Trade([3]board.Card{board.Card(from), board.Card(to), board.Card(n)})
	case game.KindAttack:
		return game.Attack(from, to, n)
	case game.KindAllIn:
		return game.AllIn(from, to)
	case game.KindBlitz:
		return game.Blitz(from, to, n)
	case game.KindAssault:
		return game.Assault(from, to, n)
	case game.KindDefend:
		return game.Defend(n)
	case game.KindOccupy:
		return game.Occupy(n)
	case game.KindEndAttack:
		return game.EndAttack()
	case game.KindFortify:
		return game.Fortify(from, to, n)
	case game.KindEndTurn:
		return game.EndTurn()
	case game.KindSend:
		return game.Send(from, to, n)
	case game.KindSupport:
		return game.Support(from, to, n, ally)
	case game.KindClearOrders:
		return game.ClearOrders()
	case game.KindSeal:
		return game.Seal()
	case game.KindDefendMost:
		return game.DefendMost(n != 0)
	case game.KindResign:
		return game.Resign()
	}
	return game.Action{}
}
