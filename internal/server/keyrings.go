package server

import (
	"net/http"
	"net/url"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/notices"
)

// keyOf returns the keyring's key that a request bears.
func keyOf(r *http.Request) (string, error) {
	key, err := secretOf(r)
	if err == nil && key == "" {
		err = apierror.Unauthorized.Because("this needs a keyring's key, sent as \"Authorization: Bearer KEY\"")
	}
	return key, err
}

// onKeyring answers a request with a body of type T, made with the key of a keyring.
func onKeyring[T any](s *Server, answer func(*http.Request, *notices.Keyring, T) (any, error)) answer {
	return func(r *http.Request) (any, error) {
		key, err := keyOf(r)
		if err != nil {
			return nil, err
		}
		keyring, err := s.notices.Open(key)
		if err != nil {
			return nil, err
		}
		body, err := readJSON[T](r)
		if err != nil {
			return nil, err
		}
		return answer(r, keyring, body)
	}
}

func (s *Server) createKeyring(r *http.Request) (any, error) {
	body, err := readJSON[struct {
		Key string `json:"key"`
	}](r)
	if err != nil {
		return nil, err
	}
	key, err := hosted.ReadSecret(body.Key)
	if err != nil {
		return nil, err
	}
	if err := s.chargeAddition(r); err != nil {
		return nil, err
	}
	_, err = s.notices.Create(key)
	return object{"key": key}, err
}

func syncKeyring(_ *http.Request, k *notices.Keyring, edit notices.Edit) (any, error) {
	seats, err := k.Sync(edit)
	if err != nil {
		return nil, err
	}
	contacts, err := k.Contacts()
	return object{"seats": seats.Seats, "removed": seats.Removed, "contacts": contacts}, err
}

func deleteKeyring(_ *http.Request, k *notices.Keyring, _ struct{}) (any, error) {
	return struct{}{}, k.Delete()
}

// contactsAfter answers a request that was to change where notices go.
func contactsAfter(k *notices.Keyring, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return k.Contacts()
}

type pushRequest struct {
	delivery.Subscription
	Stop bool `json:"stop"`
}

func setPush(r *http.Request, k *notices.Keyring, body pushRequest) (any, error) {
	const longestOrigin = 300
	if body.Stop {
		return contactsAfter(k, k.Unsubscribe(body.Endpoint))
	}
	origin := r.Header.Get("Origin")
	return contactsAfter(k, k.Subscribe(body.Subscription, origin[:min(len(origin), longestOrigin)]))
}

type mailRequest struct {
	Address *string `json:"address"`
	Code    *string `json:"code"`
	Notices *bool   `json:"notices"`
	Forget  bool    `json:"forget"`
}

func (s *Server) setMail(r *http.Request, k *notices.Keyring, body mailRequest) (any, error) {
	switch body {
	case mailRequest{}:
	case mailRequest{Address: body.Address}:
		if err := s.chargeLetter(r); err != nil {
			return nil, err
		}
		return contactsAfter(k, k.OfferMail(*body.Address))
	case mailRequest{Code: body.Code}:
		return contactsAfter(k, k.ConfirmMail(*body.Code))
	case mailRequest{Notices: body.Notices}:
		return contactsAfter(k, k.SwitchMail(*body.Notices))
	case mailRequest{Forget: true}:
		return contactsAfter(k, k.ForgetMail())
	}
	return nil, apierror.BadRequest.Because(`send exactly one of "address", "code", "notices" and "forget"`)
}

func (s *Server) mailRecovery(r *http.Request) (any, error) {
	body, err := readJSON[struct {
		Address string `json:"address"`
	}](r)
	if err != nil {
		return nil, err
	}
	if err := s.chargeLetter(r); err != nil {
		return nil, err
	}
	return struct{}{}, s.notices.MailRecovery(body.Address)
}

func (s *Server) recoverKeyring(r *http.Request) (any, error) {
	key, err := s.notices.Recover(r.PathValue("token"))
	return object{"key": key}, err
}

// stopMail ignores its body, which mail programs send as a form.
func (s *Server) stopMail(r *http.Request) (any, error) {
	return struct{}{}, s.notices.StopMail(r.PathValue("token"))
}

// offerToStopMail is for a mail program that opens the link to stop, instead of posting to it. Opening must change nothing.
func (s *Server) offerToStopMail(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Location", "../../../../#/stop/"+url.PathEscape(r.PathValue("token")))
	w.WriteHeader(http.StatusSeeOther)
}
