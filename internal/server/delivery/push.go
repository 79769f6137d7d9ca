package delivery

import (
	"context"
	"crypto/ecdh"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"
)

// browserServices are the push services of Chrome and its kin, Firefox, Safari and Edge, by their hosts.
var browserServices = []struct {
	name string
	host *regexp.Regexp
}{
	{"google", regexp.MustCompile(`^fcm\.googleapis\.com$`)},
	{"mozilla", regexp.MustCompile(`^updates\.push\.services\.mozilla\.com$`)},
	{"apple", regexp.MustCompile(`^([a-z0-9-]+\.)+push\.apple\.com$`)},
	{"microsoft", regexp.MustCompile(`^([a-z0-9-]+\.)+notify\.windows\.com$`)},
}

// Subscription is a browser's address at its push service.
type Subscription struct {
	Endpoint string `json:"endpoint"`
	P256dh   string `json:"p256dh"`
	Auth     string `json:"auth"`
}

// Pusher sends Web Push messages, to known services only.
type Pusher struct {
	// PublicKey is what browsers subscribe with.
	PublicKey  string
	privateKey string
	trusted    []string
	client     *http.Client
}

// NewPusher returns a pusher whose keys follow from a secret seed. Besides the
// browsers' own services it trusts those at the origins given. The transport may be nil.
func NewPusher(seed []byte, trusted []string, transport http.RoundTripper) *Pusher {
	key, err := ecdh.P256().NewPrivateKey(seed)
	for err != nil { // a few seeds are too large for the curve
		next := sha256.Sum256(seed)
		seed = next[:]
		key, err = ecdh.P256().NewPrivateKey(seed)
	}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Pusher{
		PublicKey: base64.RawURLEncoding.EncodeToString(key.PublicKey().Bytes()), privateKey: base64.RawURLEncoding.EncodeToString(key.Bytes()),
		trusted: trusted, client: &http.Client{Transport: transport, CheckRedirect: stay},
	}
}

// Services returns every name that [Pusher.Check] can give.
func (p *Pusher) Services() []string {
	names := slices.Clone(p.trusted)
	for _, service := range browserServices {
		names = append(names, service.name)
	}
	return names
}

// Check returns the name of a subscription's service, or says why nothing will be sent to it.
func (p *Pusher) Check(s Subscription) (service string, err error) {
	const longest, authBytes = 2048, 16
	if service = p.serviceAt(s.Endpoint); service == "" || len(s.Endpoint) > longest {
		return "", errors.New("this server does not know that browser's push service; its host can add one with --push-service")
	}
	point, pointErr := base64.RawURLEncoding.DecodeString(strings.TrimRight(s.P256dh, "="))
	auth, authErr := base64.RawURLEncoding.DecodeString(strings.TrimRight(s.Auth, "="))
	if _, err := ecdh.P256().NewPublicKey(point); errors.Join(err, pointErr, authErr) != nil || len(auth) != authBytes {
		return "", errors.New(`"p256dh" and "auth" must be a push subscription's keys, in base64url`)
	}
	return service, nil
}

func (p *Pusher) serviceAt(endpoint string) string {
	u, err := url.Parse(endpoint)
	if err != nil || u.User != nil {
		return ""
	}
	if origin := u.Scheme + "://" + u.Host; slices.Contains(p.trusted, origin) {
		return origin
	}
	for _, service := range browserServices {
		if u.Scheme == "https" && service.host.MatchString(u.Host) {
			return service.name
		}
	}
	return ""
}

// Push is a message for a browser.
type Push struct {
	To      Subscription
	Payload []byte
	// Topic names the messages that this one replaces, if they still wait for the device.
	Topic    string
	Lifetime time.Duration
	// Sender is an https URL or a mail address, by which the service can find the server's host.
	Sender string
}

// Send encrypts a message and hands it to the subscription's service.
func (p *Pusher) Send(ctx context.Context, m Push) error {
	if _, err := p.Check(m.To); err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	const recordSize = 3000 // some Android browsers take less than the standard's 4096
	to := &webpush.Subscription{Endpoint: m.To.Endpoint, Keys: webpush.Keys{Auth: m.To.Auth, P256dh: m.To.P256dh}}
	response, err := webpush.SendNotificationWithContext(ctx, m.Payload, to, &webpush.Options{
		HTTPClient: p.client, RecordSize: recordSize, Subscriber: m.Sender, Topic: m.Topic, TTL: int(m.Lifetime.Seconds()),
		Urgency: webpush.UrgencyHigh, VAPIDPublicKey: p.PublicKey, VAPIDPrivateKey: p.privateKey,
	})
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	} else if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	response.Body.Close()
	switch status := response.StatusCode; {
	case status < 300:
		return nil
	case status == http.StatusNotFound || status == http.StatusGone:
		return ErrGone
	case status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status >= 500:
		return fmt.Errorf("the service answered %d", status)
	default:
		return fmt.Errorf("%w with status %d", ErrRefused, status)
	}
}
