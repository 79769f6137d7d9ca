package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/sortie/sortie/internal/text"
)

const (
	longestAnswer = 256 << 20
	// longestSilence is more than a poll waits, or a stream stays quiet.
	longestSilence = 45 * time.Second
	// A request is repeated after the first wait, and then ever more seldom.
	firstWait, longestWait = 100 * time.Millisecond, 2 * time.Second
)

// client makes the requests of one seat.
type client struct {
	Link
	http *http.Client
	log  func(string)
	lost atomic.Bool // it has been said that the server is out of reach
}

// refusal is an answer other than success. Code is "" if it did not come from Sortie.
type refusal struct {
	status        int
	Code, Message string
}

func (r *refusal) Error() string {
	if r.Code == "" {
		return fmt.Sprintf("the answer is not Sortie's (status %d)", r.status)
	}
	return text.Safe(text.Shorten(r.Message, 500))
}

// passes reports an error that may be gone when the request is repeated. While
// the server is down, a proxy may answer anything in its place.
func passes(err error) bool {
	r, refused := errors.AsType[*refusal](err)
	return !refused || r.Code == "" || r.status == http.StatusTooManyRequests || r.status == http.StatusServiceUnavailable
}

// open sends a request below /api/v1: a GET if body is nil. It returns the body of a successful answer.
func (c *client) open(ctx context.Context, route string, body any) (io.ReadCloser, error) {
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		var err error
		if data, err = json.Marshal(body); err != nil {
			return nil, err
		}
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, c.Server+"api/v1/"+route, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if request.Header.Set("Content-Type", "application/json"); c.Secret != "" {
		request.Header.Set("Authorization", "Bearer "+c.Secret)
	}
	response, err := c.http.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // without the address, which says nothing new
	}
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	var answer struct{ Error refusal }
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&answer) // without a code it is a stranger's
	answer.Error.status = response.StatusCode
	return nil, &answer.Error
}

// call makes one attempt at a request.
func (c *client) call(ctx context.Context, route string, body, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, longestSilence)
	defer cancel()
	content, err := c.open(ctx, route, body)
	if err != nil {
		return err
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, longestAnswer))
	if err == nil && json.Unmarshal(data, answer) != nil {
		return &refusal{status: http.StatusOK}
	}
	return err
}

// insist repeats a request until the server takes or refuses it. It must be one that is applied only once.
func (c *client) insist(ctx context.Context, route string, body, answer any) error {
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		err := c.call(ctx, route, body, answer)
		if err == nil || !passes(err) {
			c.reached()
			return err
		}
		if err := c.bearWith(ctx, err, wait); err != nil {
			return err
		}
	}
}

// bearWith tells once of trouble that may pass, and waits. It fails if ctx ends.
func (c *client) bearWith(ctx context.Context, trouble error, wait time.Duration) error {
	r, refused := errors.AsType[*refusal](trouble)
	hurried := refused && r.status == http.StatusTooManyRequests && wait < longestWait // a quick bot often is
	if ctx.Err() == nil && !hurried && !c.lost.Swap(true) {
		c.log(fmt.Sprintf("Lost the server (%v); trying again until it is back.", trouble))
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (c *client) reached() {
	if c.lost.Swap(false) {
		c.log("The server is back.")
	}
}
