// Package apitest is a client of the HTTP API, for tests and benchmarks.
package apitest

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
)

// Client talks to the server at Address, which ends in a slash.
type Client struct {
	Address   string
	Transport http.RoundTripper
}

// Seat is a place in a game. With no secret it is a spectator's.
type Seat struct {
	ID     string        `json:"id"`
	Seat   game.Seat     `json:"seat"`
	Secret string        `json:"secret"`
	State  *hosted.State `json:"state"`
}

// Play is a request to play.
type Play struct {
	Request string       `json:"request"`
	Version int          `json:"version"`
	Actions wire.Actions `json:"actions"`
}

// NewPlay returns a request with an id of its own.
func NewPlay(version int, actions ...game.Action) Play { return Play{rand.Text(), version, actions} }

// Played answers a [Play].
type Played struct {
	Version int           `json:"version"`
	State   *hosted.State `json:"state"`
}

// Request returns a request for a path below /api/v1: a GET if body is nil, or
// else a POST of those bytes or of that value as JSON.
func (c Client) Request(path, secret string, body any) (r *http.Request, err error) {
	method := http.MethodGet
	data, encoded := body.([]byte)
	if body != nil {
		method = http.MethodPost
		if !encoded {
			if data, err = json.Marshal(body); err != nil {
				return nil, err
			}
		}
	}
	r, err = http.NewRequest(method, c.Address+"api/v1"+path, bytes.NewReader(data))
	if err == nil && secret != "" {
		r.Header.Set("Authorization", "Bearer "+secret)
	}
	return r, err
}

// Call sends a [Client.Request] and reads the answer as [Client.Do] does.
func (c Client) Call(path, secret string, body, answer any) error {
	r, err := c.Request(path, secret, body)
	if err != nil {
		return err
	}
	return c.Do(r, answer)
}

// Do reads the answer to a request into answer, which may be nil or a *[]byte.
// The server's refusals come as a *[apierror.Error].
func (c Client) Do(r *http.Request, answer any) error {
	response, err := c.Transport.RoundTrip(r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		var refused struct{ Error *apierror.Error }
		if json.Unmarshal(data, &refused) != nil || refused.Error == nil {
			return fmt.Errorf("status %d without a refusal: %s", response.StatusCode, data)
		}
		refused.Error.Status = response.StatusCode
		return refused.Error
	}
	switch answer := answer.(type) {
	case nil:
	case *[]byte:
		*answer = data
	default:
		return json.Unmarshal(data, answer)
	}
	return nil
}

// Refused reports whether err is a refusal of that kind.
func Refused(err error, kind apierror.Kind) bool {
	refused, ok := errors.AsType[*apierror.Error](err)
	return ok && refused.Kind == kind
}

// Path returns the path of a route below the seat's game.
func (s Seat) Path(route string) string { return "/games/" + s.ID + route }

// Decide returns what a strategy would do in a seat's state, on the classic board.
func Decide(state *hosted.State, strategy bot.Strategy) (game.Action, error) {
	rules, err := state.Rules.Rules()
	if err != nil {
		return game.Action{}, err
	}
	position, err := state.Position.Position()
	if err != nil {
		return game.Action{}, err
	}
	g, err := game.New(game.Config{Rules: rules, Players: len(state.Seats), Start: position})
	if err != nil {
		return game.Action{}, err
	}
	return strategy.Decide(g.View(state.You.Seat))
}
