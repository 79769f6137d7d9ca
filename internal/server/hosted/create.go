package hosted

import (
	"crypto/rand"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/wire"
)

// LeastPlayers is the fewest seats that a game may have.
const LeastPlayers = 2

// CreateRequest is a client's request for a new game.
type CreateRequest struct {
	Players     []string   `json:"players"`
	Name        string     `json:"name"`
	Seat        *game.Seat `json:"seat"`
	Title       string     `json:"title"`
	Map         string     `json:"map"`
	Rules       wire.Rules `json:"rules"`
	TurnSeconds int        `json:"turn_seconds"`
	Hints       bool       `json:"hints"`
	Secret      string     `json:"secret"`
	BankSeconds int        `json:"bank_seconds,omitempty"`
	Lobby       bool       `json:"lobby,omitempty"`
	Shuffle     bool       `json:"shuffle,omitempty"`
	Wait        bool       `json:"wait,omitempty"`
	// Programs are for the server to set: no client can name one.
	Programs Programs `json:"-"`
}

// ReadSecret returns the secret that a client chose, or else a new one.
func ReadSecret(chosen string) (string, error) {
	const least, most = 22, 128
	if chosen == "" {
		return rand.Text(), nil
	}
	if len(chosen) < least || len(chosen) > most || slices.ContainsFunc([]byte(chosen), func(b byte) bool { return b <= ' ' || b > '~' }) {
		return "", apierror.BadRequest.Because("a secret must be %d to %d random ASCII characters, without spaces", least, most)
	}
	return chosen, nil
}

// Setup returns the game asked for by the holder of a secret, with a new key.
// Whether its rules suit its seats and its map is for [New] to say.
func (r CreateRequest) Setup(secret string, now Time) (*Setup, error) {
	title, err := readText("title", r.Title, maxTitle)
	switch {
	case err != nil:
		return nil, err
	case len(r.Players) < LeastPlayers || len(r.Players) > game.MaxPlayers:
		return nil, apierror.BadRequest.Because(`"players" must list %d to %d, not %d`, LeastPlayers, game.MaxPlayers, len(r.Players))
	case r.Shuffle && !r.Lobby:
		return nil, apierror.BadRequest.Because(`"shuffle" needs a "lobby"`)
	}
	if err := (Timing{r.TurnSeconds, r.BankSeconds}).check(); err != nil {
		return nil, err
	}
	rules, err := r.Rules.Rules()
	if err != nil {
		return nil, apierror.BadRequest.Wrap(err)
	}
	s := &Setup{
		RulesVersion: rules.Version(), ID: idFor("game", secret), Title: title, Created: now.Wall, Map: r.Map,
		Rules: wire.FromRules(rules), TurnSeconds: r.TurnSeconds, Hints: r.Hints, Key: game.NewKey(), Host: game.Nobody,
		BankSeconds: r.BankSeconds, Lobby: r.Lobby, Shuffle: r.Shuffle, Wait: r.Wait,
	}
	for i, typed := range r.Players {
		player, err := r.Programs.readPlayer(typed)
		if err != nil {
			return nil, err
		}
		name := ColourNames[i]
		if player == Human {
			name = numberedName(game.Seat(i))
			if s.Host == game.Nobody && (r.Seat == nil || int(*r.Seat) == i) {
				s.Host, s.Invite = game.Seat(i), DigestOf(invitation(s.ID, secret))
			}
		}
		s.Seats = append(s.Seats, Occupant{Name: name, Player: player})
	}
	if r.Seat != nil && *r.Seat != s.Host {
		return nil, apierror.BadRequest.Because("seat %d is not one for a human", *r.Seat)
	}
	if r.Lobby && s.Host == game.Nobody {
		return nil, apierror.BadRequest.Because(`a game with a "lobby" needs a human, to start it`)
	}
	return s, nil
}
