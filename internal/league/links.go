package league

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

// leastSecret keeps a file that was emptied or cut short from opening to a guess.
const leastSecret = 20

func linkPath(dir, name string) string { return filepath.Join(dir, Home, "links", name) }

func storedSecret(dir, name string) (string, error) {
	if name != filepath.Base(name) || !filepath.IsLocal(name) {
		return "", fs.ErrNotExist
	}
	data, err := os.ReadFile(linkPath(dir, name))
	secret := strings.TrimSpace(string(data))
	if err == nil && len(secret) < leastSecret {
		return "", fs.ErrNotExist
	}
	return secret, err
}

// Secret returns the secret of an entrant's private link. It makes one if there is none, or if renew is set.
func Secret(dir, name string, renew bool) (string, error) {
	path := linkPath(dir, name)
	secret, err := storedSecret(dir, name)
	if renew || errors.Is(err, fs.ErrNotExist) {
		secret = strings.ToLower(rand.Text())
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			err = os.WriteFile(path, []byte(secret+"\n"), 0o600)
		}
	}
	return secret, text.FileError(path, err)
}

// Opens reports whether a secret is that of an entrant's private link.
func Opens(dir, name, secret string) bool {
	stored, err := storedSecret(dir, name)
	return err == nil && subtle.ConstantTimeCompare([]byte(stored), []byte(secret)) == 1
}
