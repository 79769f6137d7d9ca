package notices

import (
	"crypto/subtle"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/store"
)

// How long a code and a link to get games back can be used.
const (
	codeLife     = 24 * time.Hour
	recoveryLife = time.Hour
)

// admitLetter reads an address to which somebody wants a letter sent, and keeps it from being flooded.
func (s *Service) admitLetter(typed string) (string, error) {
	address, err := delivery.ReadAddress(typed)
	switch {
	case s.Mailer == nil:
		return "", apierror.Conflict.Because("this server sends no mail; its host can start it with --smtp")
	case err != nil:
		return "", apierror.BadRequest.Wrap(err)
	case !s.letters.Allow(address, 1):
		return "", apierror.TooMany.Because("enough mail has been asked for to that address; look in its spam folder, or try again in an hour")
	}
	return address, nil
}

// OfferMail mails a code to an address.
//
// A link would be easier, but anybody can have one sent to a stranger, whose click
// would tie their address to a keyring that is not theirs. A code proves that one person has both.
func (k *Keyring) OfferMail(typed string) error {
	s := k.service
	address, err := s.admitLetter(typed)
	if err != nil {
		return err
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	earlier, err := k.contacts(unconfirmed)
	if err != nil {
		return err
	}
	return k.add(store.MailService, address, store.Unconfirmed, details{Mail: address}, earlier)
}

// code is the same for a keyring and an address all day, so it does not matter which of two letters is read.
func (s *Service) code(c store.Contact) string {
	const day = 24 * 60 * 60
	n := binary.BigEndian.Uint64(s.Key.Derive("code", fmt.Sprint(c.Keyring, c.Address, c.Added/day)))
	return fmt.Sprintf("%08d", n%100_000_000)
}

// ConfirmMail makes the address that was offered the keyring's, given its code.
func (k *Keyring) ConfirmMail(code string) error {
	s := k.service
	s.editing.Lock()
	defer s.editing.Unlock()
	addresses, err := k.contacts(isMail)
	if err != nil {
		return err
	}
	var c contact
	if i := slices.IndexFunc(addresses, unconfirmed); i >= 0 {
		c, _ = s.unseal(addresses[i])
	}
	switch {
	case c.Mail == "" || time.Since(time.Unix(c.Added, 0)) > codeLife:
		return apierror.Conflict.Because("no code is awaited, or it is too old; ask for a new one")
	case !s.guesses.Allow(c.Mail, 1):
		return apierror.TooMany.Because("too many codes have been tried; try again in an hour")
	case subtle.ConstantTimeCompare([]byte(strings.Join(strings.Fields(code), "")), []byte(s.code(c.Contact))) != 1:
		return apierror.BadRequest.Because("that is not the code that was sent to %s", c.Mail)
	}
	if err := k.add(store.MailService, c.Mail, store.On, details{Mail: c.Mail, Keyring: string(k.key)}, addresses); err != nil {
		return err
	}
	return k.remindOfAll()
}

// SwitchMail turns the notices to the keyring's address on or off. It can still ask for its games back.
func (k *Keyring) SwitchMail(on bool) error {
	confirmed, err := k.contacts(func(c store.Contact) bool { return isMail(c) && !unconfirmed(c) })
	switch {
	case err != nil:
		return err
	case len(confirmed) == 0:
		return apierror.Conflict.Because("no mail address has been confirmed")
	case !on:
		return apierror.NotStored(k.service.Store.Switch(confirmed[0].Address, store.Off))
	}
	if err := k.service.Store.Switch(confirmed[0].Address, store.On); err != nil {
		return apierror.NotStored(err)
	}
	return k.remindOfAll()
}

// ForgetMail deletes the keyring's address.
func (k *Keyring) ForgetMail() error { return k.drop(isMail) }

// ticket is what a link in a letter carries, sealed.
type ticket struct {
	Address string `json:"a"` // its digest
	Made    int64  `json:"t"`
}

func (s *Service) token(purpose string, c store.Contact) string {
	return base64.RawURLEncoding.EncodeToString(s.Key.Seal(purpose, ticket{c.Address, time.Now().Unix()}))
}

func (s *Service) readToken(purpose, token string) (t ticket, err error) {
	sealed, _ := base64.RawURLEncoding.DecodeString(token) // what is left of a bad one will not open
	if !s.Key.Open(purpose, sealed, &t) {
		err = apierror.Unauthorized.Because("this link is not whole, or not this server's; copy all of it from the mail")
	}
	return t, err
}

// StopMail ends the notices to the address whose letter had the token.
func (s *Service) StopMail(token string) error {
	t, err := s.readToken("stop", token)
	if err != nil {
		return err
	}
	return apierror.NotStored(s.Store.Switch(t.Address, store.Off))
}

func (s *Service) confirmedAt(digest string) ([]store.Contact, error) {
	all, err := s.Store.ContactsAt(digest)
	return slices.DeleteFunc(all, unconfirmed), err
}

// MailRecovery mails a link to an address's games, if it has any. The asker does not learn whether it has.
func (s *Service) MailRecovery(typed string) error {
	address, err := s.admitLetter(typed)
	if err != nil {
		return err
	}
	found, err := s.confirmedAt(s.digest(address))
	if err != nil {
		return err
	}
	var to store.Contact // nobody, unless the address is known; a full store refuses both alike
	if len(found) > 0 {
		to = found[0]
	}
	evenly := time.After(250 * time.Millisecond) // or the wait for the disk would tell
	err = s.Store.PostTo(to.ID, store.RecoveryNotice)
	<-evenly
	return apierror.NotStored(err)
}

// Recover returns the key of the newest keyring of the address whose letter had
// the token. It is given the seats of the address's other keyrings too.
func (s *Service) Recover(token string) (key string, err error) {
	t, err := s.readToken("recovery", token)
	if err != nil {
		return "", err
	}
	found, err := s.confirmedAt(t.Address)
	if err != nil {
		return "", err
	}
	if len(found) == 0 || time.Since(time.Unix(t.Made, 0)) > recoveryLife {
		return "", apierror.Unauthorized.Because("this link has run out; ask for a new one")
	}
	for i, stored := range found {
		c, _ := s.unseal(stored)
		if i == 0 {
			key = c.details.Keyring
			continue
		}
		older, err := s.keyring(c.details.Keyring).Sync(Edit{})
		if err == nil {
			_, err = s.keyring(key).Sync(Edit{Keep: older.Seats})
		}
		if err != nil {
			s.Log.Warn("an older list of games could not be added to a newer one", "error", apierror.Cause(err))
		}
	}
	return key, nil
}
