// Package delivery hands a message to a push service or a mail server. It is the
// only part of the server that opens connections. Its errors name no recipient.
package delivery

import (
	"errors"
	"time"
)

// patience is how long one delivery may take.
const patience = 20 * time.Second

// Failures that trying again will not mend. Any other error may pass.
var (
	// ErrGone says that the recipient no longer exists.
	ErrGone = errors.New("the recipient is gone")
	// ErrRefused says that this message is not wanted.
	ErrRefused = errors.New("the message was refused")
)
