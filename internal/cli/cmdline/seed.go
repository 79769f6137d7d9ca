package cmdline

import (
	"crypto/rand"
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
)

// Seed is the value of --seed: any text, or a fresh one that nobody can guess.
type Seed struct{ Text string }

// AddFlag gives a command --seed.
func (s *Seed) AddFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.Text, "seed", "", "any number or text, to make the run repeatable (default: a fresh one)")
}

func (s *Seed) String() string {
	if s.Text == "" {
		s.Text = strings.ToLower(rand.Text())
	}
	return s.Text
}

// Key returns the key from which everything in the run derives.
func (s *Seed) Key() game.Key { return game.KeyOf(s.String()) }

// ForMap returns the seed of "random:N". That shows in the map's name, so only
// a plain number stands for itself; it tells nothing of any other seed.
func (s *Seed) ForMap() uint64 {
	if n, err := strconv.ParseUint(s.String(), 10, 64); err == nil {
		return n
	}
	key := s.Key().Derive("map", 0)
	return uint64(binary.LittleEndian.Uint32(key[:]))
}
