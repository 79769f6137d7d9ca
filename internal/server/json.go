package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
)

// The largest bodies.
const (
	maxBody   = 256 << 10
	maxUpload = 16 << 20
)

// maxTransfers is how many bulky requests may be under way.
const maxTransfers = 16

// object is a JSON object.
type object = map[string]any

// answer returns what to send for a request: a document, or any value as JSON.
type answer func(r *http.Request) (any, error)

// document is an answer that is already encoded.
type document struct {
	data     []byte
	kind     string // its media type, if that is not JSON
	download string // a file name, if it is to be saved
	lasting  bool   // the same address always gives it
}

func (s *Server) api(weight weight, answer answer) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		var result any
		err := s.charge(r, weight)
		if err == nil {
			result, err = answer(r)
		}
		if err != nil {
			s.refuse(w, r, err)
			return
		}
		reply(w, http.StatusOK, result)
		s.config.Log.Debug("request", "route", r.Pattern, "status", http.StatusOK, "took", time.Since(began))
	})
}

// reply ignores a failure to write, which means that the client has gone.
func reply(w http.ResponseWriter, status int, result any) {
	h := w.Header()
	h.Set("Content-Type", "application/json")
	d, encoded := result.(document)
	if d.kind != "" {
		h.Set("Content-Type", d.kind)
	}
	if d.download != "" {
		h.Set("Content-Type", "application/jsonl")
		h.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.download}))
	}
	if d.lasting {
		h.Set("Cache-Control", "max-age=3600")
	}
	w.WriteHeader(status)
	if encoded {
		_, _ = w.Write(d.data)
	} else {
		_ = json.NewEncoder(w).Encode(result)
	}
}

// refuse sends an error. The log gets the route's pattern and nothing that the client wrote.
func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refused, expected := errors.AsType[*apierror.Error](err)
	if !expected {
		refused = apierror.Unavailable.Because("the server could not answer; its log says why")
	}
	if refused.Kind == apierror.Unavailable && !errors.Is(err, context.Canceled) {
		s.config.Log.Error("request failed", "route", r.Pattern, "error", apierror.Cause(err))
	} else {
		s.config.Log.Debug("request", "route", r.Pattern, "status", refused.Status, "code", refused.Code)
	}
	switch refused.Kind {
	case apierror.TooMany, apierror.Unavailable:
		w.Header().Set("Retry-After", "5")
	case apierror.Unauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	reply(w, refused.Status, object{"error": refused})
}

func readBody(r *http.Request, most int64) ([]byte, error) {
	data, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, most))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, apierror.TooLarge.Because("the request is larger than the limit of %s", text.Size(most))
	}
	return data, apierror.BadRequest.Wrap(err)
}

// readJSON reads a request's body, which may be empty, and refuses unknown fields.
func readJSON[T any](r *http.Request) (body T, err error) {
	data, err := readBody(r, maxBody)
	if err != nil || len(data) == 0 {
		return body, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&body)
	if refusal := wrongField(err); refusal != nil {
		return body, refusal
	} else if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return body, apierror.BadRequest.Because("the body must be a JSON object")
	} else if err != nil {
		return body, apierror.BadRequest.Because("the body is not the JSON expected: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, err := decoder.Token(); err != io.EOF {
		return body, apierror.BadRequest.Because("the body goes on after its JSON object")
	}
	return body, nil
}

// readOptionalJSON is [readJSON] for a route that was released with no body, and so
// took any. It refuses only a known field of the wrong type.
func readOptionalJSON[T any](r *http.Request) (body T, err error) {
	data, err := readBody(r, maxBody)
	if err != nil {
		return body, err
	}
	return body, wrongField(json.Unmarshal(data, &body))
}

// wrongField returns the refusal for a decoding error that is a field's wrong type, and nil for any other.
func wrongField(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		// The decoder also names embedded structs, which alone have capitals.
		path := slices.DeleteFunc(strings.Split(mismatch.Field, "."), func(name string) bool { return name != strings.ToLower(name) })
		return apierror.BadRequest.Because("%s cannot be the %s given", text.Quote(strings.Join(path, ".")), mismatch.Value)
	}
	return nil
}

// number reads a whole number from the query, if it is there.
func number(r *http.Request, name string, absent, least, most int) (int, error) {
	if !r.URL.Query().Has(name) {
		return absent, nil
	}
	return parseNumber(name, r.URL.Query().Get(name), least, most)
}

func parseNumber(name, typed string, least, most int) (int, error) {
	n, err := text.Whole(name, typed, least, most)
	if err != nil {
		return 0, apierror.BadRequest.Wrap(err)
	}
	return n, nil
}

// secretOf returns the request's secret, or "" for a spectator.
func secretOf(r *http.Request) (string, error) {
	header := r.Header.Get("Authorization")
	if scheme, secret, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
		if secret = strings.TrimSpace(secret); secret == "" {
			return "", apierror.Unauthorized.Because("the secret is empty; a spectator sends no Authorization header")
		}
		return secret, nil
	}
	return "", nil
}
