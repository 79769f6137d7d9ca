package hosted

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base32"
	"strings"
)

// Digest is what is stored of a secret. Secrets are long and random, so a fast hash is enough.
type Digest string

// derive returns so many letters and digits that tell nothing of the parts.
func derive(length int, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:length])
}

// DigestOf returns a secret's digest.
func DigestOf(secret string) Digest { return Digest(derive(52, "digest", secret)) }

func (d Digest) equals(other Digest) bool {
	return subtle.ConstantTimeCompare([]byte(d), []byte(other)) == 1
}

// idFor names the game that a secret creates, so that a repeated request finds it.
func idFor(purpose, secret string) string { return derive(12, purpose, secret) }

const invitationLength = 26

// invitation follows from the host's secret, so the host can be told it again although it is not stored.
func invitation(id, hostSecret string) string {
	return derive(invitationLength, "invitation", id, hostSecret)
}
