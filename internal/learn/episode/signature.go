package episode

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// signature tells apart the settings whose states do not fit each other.
type signature struct {
	sum     uint32
	outline outline
}

// outline is a setting in words. Every state has it, so it keeps to the options that are not at their defaults.
type outline struct {
	Map     string   `json:"map"`
	Players int      `json:"players"`
	Rules   []string `json:"rules"`
}

func (s *Setting) signature() *signature {
	s.signing.Do(func() {
		described, _ := json.Marshal([]any{s.Players, wire.FromRules(s.Rules), wire.FromMapUnder(s.Rules, s.Map)})
		sum := sha256.Sum256(described)
		s.signed = signature{binary.LittleEndian.Uint32(sum[:]), outline{s.Map.Name(), s.Players, ruleset.Departures(s.Rules, s.Players)}}
	})
	return &s.signed
}

// misfit says how a state's setting, which may be unknown, differs from the present one.
func (o *outline) misfit(here *outline) error {
	if o == nil {
		return errors.New("the state is of a game with another map, other rules or another number of players")
	}
	var theirs, ours []string
	if o.Map != here.Map {
		theirs, ours = append(theirs, "the map "+text.Quote(o.Map)), append(ours, "the map "+text.Quote(here.Map))
	}
	if o.Players != here.Players {
		theirs, ours = append(theirs, fmt.Sprint(o.Players, " players")), append(ours, fmt.Sprint(here.Players, " players"))
	}
	for _, option := range game.Options() {
		if their, our := o.option(option.Name), here.option(option.Name); their != our {
			theirs, ours = append(theirs, text.Safe(their)), append(ours, our)
		}
	}
	if theirs == nil {
		return fmt.Errorf("the state is of a game on another map that is also named %s", text.Quote(o.Map))
	}
	return fmt.Errorf("the state is of a game with %s, and this environment has %s", text.List(theirs, "and"), text.List(ours, "and"))
}

func (o *outline) option(name string) string {
	for _, departure := range o.Rules {
		if strings.HasPrefix(departure, name+" ") {
			return departure
		}
	}
	return "the default for " + name
}
