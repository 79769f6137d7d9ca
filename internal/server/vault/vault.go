// Package vault seals what the database must hold but a thief of it must not read.
package vault

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wholefile"
)

// Key is long random text. Each use names its purpose, so that nothing made for one serves for another.
type Key string

// leastLength is the fewest characters in a key.
const leastLength = 22

// Load reads the key in a file, or makes the file with a new key.
func Load(path string) (Key, error) {
	data, err := text.ReadFile(path, 4096)
	if _, absent := os.Lstat(path); errors.Is(absent, fs.ErrNotExist) {
		key := rand.Text() + rand.Text()
		if err := wholefile.WriteSecret(path, []byte(key+"\n")); err != nil {
			return "", err
		}
		return Key(key), nil
	}
	key := strings.TrimSpace(string(data))
	if err == nil && len(key) < leastLength {
		err = fmt.Errorf("%s: a key has at least %d random characters; restore this file, or delete it to have a new key made", text.Safe(path), leastLength)
	}
	return Key(key), err
}

// Derive returns 32 bytes that follow from the key and a value, and tell nothing of either.
func (k Key) Derive(purpose, value string) []byte {
	mac := hmac.New(sha256.New, []byte(k))
	mac.Write([]byte(purpose + "\x00" + value))
	return mac.Sum(nil)
}

// Digest is [Key.Derive] as text, by which a value can be looked up.
func (k Key) Digest(purpose, value string) string {
	return hex.EncodeToString(k.Derive(purpose, value)[:20])
}

// The errors that are dropped below come only of a key of the wrong size, or a value that has no JSON.

func (k Key) cipher(purpose string) cipher.AEAD {
	block, _ := aes.NewCipher(k.Derive("cipher", purpose))
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}

// Seal encrypts a value as JSON.
func (k Key) Seal(purpose string, value any) []byte {
	plain, _ := json.Marshal(value)
	return k.cipher(purpose).Seal(nil, nil, plain, nil)
}

// Open reads what [Key.Seal] made, and reports whether it was made with this key and purpose.
func (k Key) Open(purpose string, sealed []byte, value any) bool {
	plain, err := k.cipher(purpose).Open(nil, nil, sealed, nil)
	return err == nil && json.Unmarshal(plain, value) == nil
}
