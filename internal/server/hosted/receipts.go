package hosted

import (
	"encoding/json"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
)

// maxAsked is how many requests to manage a game each seat may make.
const maxAsked = 1000

// receipt shows that a request has been granted. It names no seat, since a request may move or unseat its maker.
type receipt struct{ id, content Digest }

func receiptID(secret, request string) Digest { return Digest(derive(26, "receipt", secret, request)) }

func (g *Game) findReceipt(secret, request string) int {
	id := receiptID(secret, request)
	return slices.IndexFunc(g.receipts, func(r receipt) bool { return r.id == id })
}

func (g *Game) hasReceipt(secret, request string) bool { return g.findReceipt(secret, request) >= 0 }

// once calls grant with the seat that a secret opens, unless that secret's request has been granted before.
func (c *Change) once(secret, request string, content any, grant func(game.Seat) error) error {
	if err := checkRequest(request); err != nil {
		return err
	}
	data, err := json.Marshal(content)
	if err != nil {
		return err
	}
	digest := derive(12, string(data))
	if i := c.findReceipt(secret, request); i >= 0 && c.receipts[i].content == Digest(digest) {
		return nil
	} else if i >= 0 {
		return ErrRequestReused
	}
	s, err := c.SeatOf(secret)
	if err != nil {
		return err
	}
	if c.seats[s].asked >= maxAsked || len(c.receipts) >= game.MaxPlayers*maxAsked {
		return apierror.TooMany.Because("a seat may make %s such requests in a game", text.Number(maxAsked))
	}
	if err := c.add(Entry{Kind: Asked, Seat: s, Secret: receiptID(secret, request), Text: digest}); err != nil {
		return err
	}
	return grant(s)
}
