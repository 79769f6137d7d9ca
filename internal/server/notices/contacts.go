package notices

import (
	"slices"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/store"
)

// maxDevices is how many devices a keyring tells. A new one takes the place of the oldest.
const maxDevices = 10

// details is the sealed part of a contact. It is stored as JSON.
type details struct {
	Mail string `json:"mail,omitempty"`
	// Keyring is the key itself, which a confirmed address may ask for again.
	Keyring string                `json:"keyring,omitempty"`
	Push    delivery.Subscription `json:"push,omitzero"`
	Origin  string                `json:"origin,omitempty"` // of the page that subscribed
}

type contact struct {
	store.Contact
	details
}

func (s *Service) digest(address string) string { return s.Key.Digest("address", address) }

// unseal fails for a contact that was stored under another key of the server's.
func (s *Service) unseal(stored store.Contact) (c contact, ok bool) {
	c.Contact = stored
	return c, s.Key.Open("contact "+stored.Keyring, stored.Sealed, &c.details)
}

func (k *Keyring) add(service, address string, state store.ContactState, d details, replaced []store.Contact) error {
	s := k.service
	c := store.Contact{Keyring: k.id, Service: service, Address: s.digest(address), Sealed: s.Key.Seal("contact "+k.id, d), State: state}
	return apierror.NotStored(s.Store.AddContact(c, replaced))
}

// contacts returns the keyring's contacts that pass a test, newest first.
func (k *Keyring) contacts(wanted func(store.Contact) bool) ([]store.Contact, error) {
	all, err := k.service.Store.ContactsOf(k.id)
	return slices.DeleteFunc(all, func(c store.Contact) bool { return !wanted(c) }), err
}

func isMail(c store.Contact) bool      { return c.Service == store.MailService }
func isDevice(c store.Contact) bool    { return !isMail(c) }
func unconfirmed(c store.Contact) bool { return c.State == store.Unconfirmed }

// Contacts is what a keyring's owner is told of where its notices go.
type Contacts struct {
	Mail        string `json:"mail,omitempty"`
	MailNotices bool   `json:"mail_notices"`
	Unconfirmed string `json:"unconfirmed,omitempty"`
	Devices     int    `json:"devices"`
}

// Contacts returns where the keyring's notices go.
func (k *Keyring) Contacts() (told Contacts, err error) {
	all, err := k.service.Store.ContactsOf(k.id)
	for _, stored := range all {
		switch c, ok := k.service.unseal(stored); {
		case !ok:
		case isDevice(stored):
			told.Devices++
		case unconfirmed(stored):
			told.Unconfirmed = c.Mail
		default:
			told.Mail, told.MailNotices = c.Mail, c.State == store.On
		}
	}
	return told, err
}

// Subscribe has notices pushed to a device, and takes it off any other keyring.
func (k *Keyring) Subscribe(device delivery.Subscription, origin string) error {
	s := k.service
	service, err := s.Pusher.Check(device)
	if err != nil {
		return apierror.BadRequest.Wrap(err)
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	same, err := s.Store.ContactsAt(s.digest(device.Endpoint))
	if err != nil {
		return err
	}
	for _, stored := range same {
		if c, _ := s.unseal(stored); stored.Keyring == k.id && c.Push == device {
			return nil
		}
	}
	devices, err := k.contacts(isDevice)
	if err != nil {
		return err
	}
	oldest := devices[min(len(devices), maxDevices-1):]
	if err := k.add(service, device.Endpoint, store.On, details{Push: device, Origin: origin}, append(same, oldest...)); err != nil {
		return err
	}
	return k.remindOfAll()
}

// Unsubscribe ends the notices to a device.
func (k *Keyring) Unsubscribe(endpoint string) error {
	address := k.service.digest(endpoint)
	return k.drop(func(c store.Contact) bool { return c.Address == address })
}

func (k *Keyring) drop(unwanted func(store.Contact) bool) error {
	found, err := k.contacts(unwanted)
	if err != nil {
		return err
	}
	return apierror.NotStored(k.service.Store.DeleteContacts(found...))
}
