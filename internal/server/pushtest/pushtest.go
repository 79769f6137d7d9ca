// Package pushtest is a push service for tests. It checks who sends, and decrypts as a browser would.
package pushtest

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sortie/sortie/internal/server/delivery"
)

// Hang is the answer of a service that never answers.
const Hang = -1

// Service is an [http.Handler] that stands at Origin.
type Service struct {
	Origin string

	mu      sync.Mutex
	devices map[string]*Device
}

// Device is a browser that has subscribed.
type Device struct {
	delivery.Subscription
	key       *ecdh.PrivateKey
	auth      []byte
	serverKey string

	mu       sync.Mutex
	status   int
	tried    int
	received []Notice
}

// Notice is a message as its device reads it.
type Notice struct {
	Kind, Game, Title, Body, Link string
	Round                         int
	Header                        http.Header `json:"-"`
	Plain                         string      `json:"-"`
}

var base64url = base64.RawURLEncoding

// Subscribe returns a new device, which takes messages only from the holder of a server's key.
func (s *Service) Subscribe(serverKey string) *Device {
	key, _ := ecdh.P256().GenerateKey(rand.Reader)
	name, auth := rand.Text(), []byte(rand.Text()[:16])
	d := &Device{key: key, auth: auth, serverKey: serverKey, status: http.StatusCreated}
	d.Endpoint, d.P256dh, d.Auth = s.Origin+"/"+name, base64url.EncodeToString(key.PublicKey().Bytes()), base64url.EncodeToString(auth)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.devices == nil {
		s.devices = map[string]*Device{}
	}
	s.devices[name] = d
	return d
}

// Answer sets the status with which the device's messages are answered. Only 201 lets them through.
func (d *Device) Answer(status int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.status = status
}

// Tried returns how many requests have come for the device.
func (d *Device) Tried() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.tried
}

// Received returns the messages that have come through.
func (d *Device) Received() []Notice {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.received)
}

func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	d := s.devices[path.Base(r.URL.Path)]
	s.mu.Unlock()
	body, err := io.ReadAll(r.Body)
	if d == nil || err != nil {
		http.NotFound(w, r)
		return
	}
	notice := Notice{Header: r.Header}
	plain, err := d.decrypt(body)
	err = errors.Join(err, d.checkSender(r.Header.Get("Authorization"), s.Origin), json.Unmarshal(plain, &notice))
	notice.Plain = string(plain)
	d.mu.Lock()
	status := d.status
	if d.tried++; err != nil || r.Header.Get("TTL") == "" || r.Header.Get("Content-Encoding") != "aes128gcm" {
		status = http.StatusBadRequest
	}
	if status == http.StatusCreated {
		d.received = append(d.received, notice)
	}
	d.mu.Unlock()
	if status == Hang {
		<-r.Context().Done()
		panic(http.ErrAbortHandler) // to return would send a 200, which a sender that is hanging up may still read
	}
	w.Header().Set("Location", d.Endpoint) // where a redirection leads
	w.WriteHeader(status)
}

// checkSender follows RFC 8292.
func (d *Device) checkSender(authorization, origin string) error {
	token, key, _ := strings.Cut(strings.TrimPrefix(authorization, "vapid t="), ", k=")
	parts := strings.Split(token, ".")
	point, _ := base64url.DecodeString(key)
	public, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point)
	if err != nil || key != d.serverKey || len(parts) != 3 {
		return errors.New("the sender's key is not the one subscribed to")
	}
	var claims struct{ Aud, Sub string }
	said, _ := base64url.DecodeString(parts[1])
	signature, _ := base64url.DecodeString(parts[2])
	hash := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	if json.Unmarshal(said, &claims) != nil || claims.Aud != origin || claims.Sub == "" || len(signature) != 64 ||
		!ecdsa.Verify(public, hash[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])) {
		return fmt.Errorf("the claims %s are wrong or unsigned", said)
	}
	return nil
}

// decrypt follows RFC 8291. The errors that it drops come only of wrong lengths, and those are fixed.
func (d *Device) decrypt(body []byte) ([]byte, error) {
	const saltEnd, keyStart, keyEnd = 16, 21, 86
	if len(body) < keyEnd {
		return nil, errors.New("the message is too short")
	}
	sender, err := ecdh.P256().NewPublicKey(body[keyStart:keyEnd])
	if err != nil {
		return nil, err
	}
	shared, _ := d.key.ECDH(sender)
	secret, _ := hkdf.Key(sha256.New, shared, d.auth, "WebPush: info\x00"+string(d.key.PublicKey().Bytes())+string(sender.Bytes()), 32)
	key, _ := hkdf.Key(sha256.New, secret, body[:saltEnd], "Content-Encoding: aes128gcm\x00", 16)
	nonce, _ := hkdf.Key(sha256.New, secret, body[:saltEnd], "Content-Encoding: nonce\x00", 12)
	block, _ := aes.NewCipher(key)
	gcm, _ := cipher.NewGCM(block)
	padded, err := gcm.Open(nil, nonce, body[keyEnd:], nil)
	return bytes.TrimSuffix(bytes.TrimRight(padded, "\x00"), []byte{2}), err
}
