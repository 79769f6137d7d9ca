// Package apierror is the errors that the HTTP API may show its clients.
package apierror

import (
	"errors"
	"fmt"
	"net/http"
)

// Kind is a class of refusal, with its status and its published code.
type Kind struct {
	Status int    `json:"-"`
	Code   string `json:"code"`
}

// The kinds of refusal, as docs/http-api.md lists them.
var (
	BadRequest   = Kind{http.StatusBadRequest, "bad_request"}
	Unauthorized = Kind{http.StatusUnauthorized, "unauthorized"}
	Forbidden    = Kind{http.StatusForbidden, "forbidden"}
	NotFound     = Kind{http.StatusNotFound, "not_found"}
	Stale        = Kind{http.StatusConflict, "stale"}
	Conflict     = Kind{http.StatusConflict, "conflict"}
	Redrafted    = Kind{http.StatusConflict, "redrafted"}
	TooLarge     = Kind{http.StatusRequestEntityTooLarge, "too_large"}
	Illegal      = Kind{http.StatusUnprocessableEntity, "illegal"}
	TooMany      = Kind{http.StatusTooManyRequests, "too_many"}
	Damaged      = Kind{http.StatusInternalServerError, "damaged"}
	Unavailable  = Kind{http.StatusServiceUnavailable, "unavailable"}
)

// Error is a refusal. Its message holds no secret and no path.
type Error struct {
	Kind
	Message string   `json:"message"`
	Index   *int     `json:"index,omitempty"`   // of the action at fault
	Choices []string `json:"choices,omitempty"` // the maps in an upload of several
	cause   error
}

func (e *Error) Error() string { return e.Message }

// Because returns a refusal of this kind.
func (k Kind) Because(format string, args ...any) *Error {
	return &Error{Kind: k, Message: fmt.Sprintf(format, args...)}
}

// Wrap returns a refusal in the words of err, or nil for nil.
func (k Kind) Wrap(err error) error {
	if err == nil {
		return nil
	}
	return k.Because("%v", err)
}

// At notes which of a request's actions is at fault.
func (e *Error) At(index int) *Error {
	e.Index = &index
	return e
}

// NotStored is the refusal for a failed write, or nil for nil.
func NotStored(cause error) error {
	if cause == nil {
		return nil
	}
	e := Unavailable.Because("the server could not store this, so nothing was changed; its disk may be full, or it is stopping")
	e.cause = cause
	return e
}

// Cause returns what the log should say of an error: for a failed write, why it failed.
func Cause(err error) error {
	if e, ok := errors.AsType[*Error](err); ok && e.cause != nil {
		return e.cause
	}
	return err
}
