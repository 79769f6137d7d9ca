package game

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/bits"
	mathrand "math/rand/v2"

	"github.com/sortie/sortie/internal/text"
)

// Key is the secret from which all of a game's chance derives, one way.
type Key [32]byte

// NewKey returns a key that nobody can guess.
func NewKey() Key {
	var k Key
	rand.Read(k[:]) // never fails
	return k
}

// KeyOf returns the key that a seed stands for. It is as easy to guess as the seed.
func KeyOf(seed string) Key { return sha256.Sum256([]byte("sortie seed " + seed)) }

// Derive returns a key that tells nothing of k or of its other derivatives: the
// SHA-256 of k, the purpose, and n as eight bytes, lowest first.
func (k Key) Derive(purpose string, n int) Key {
	message := append(append(make([]byte, 0, 64), k[:]...), purpose...)
	return sha256.Sum256(binary.LittleEndian.AppendUint64(message, uint64(n)))
}

// Commitment returns the SHA-256 of the key in hexadecimal. Shown when a game
// starts, it proves afterwards that the dice were fixed in advance.
func (k Key) Commitment() string {
	sum := sha256.Sum256(k[:])
	return hex.EncodeToString(sum[:])
}

// MarshalText writes the key as 64 hexadecimal digits.
func (k Key) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, k[:]), nil }

// UnmarshalText reads what [Key.MarshalText] writes.
func (k *Key) UnmarshalText(digits []byte) error {
	decoded, err := hex.AppendDecode(nil, digits)
	if err != nil || len(decoded) != len(k) {
		return fmt.Errorf("a key is 64 hexadecimal digits, not %s", text.Quote(string(digits)))
	}
	*k = Key(decoded)
	return nil
}

// stream draws uniform numbers. Records are verified against its exact output,
// so it does not lean on library algorithms that may change.
type stream struct{ source mathrand.ChaCha8 }

func (s *stream) seed(k Key) { s.source.Seed(k) }

// below returns a number from 0 to n−1, by Lemire's unbiased multiplication.
func (s *stream) below(n int) int {
	for bound := uint64(n); ; {
		if hi, lo := bits.Mul64(s.source.Uint64(), bound); lo >= bound || lo >= -bound%bound {
			return int(hi)
		}
	}
}
