package store

import (
	"database/sql"
	"time"
)

// MailService is the Service of a contact that is a mail address.
const MailService = "mail"

// ContactState says what a contact may be sent.
type ContactState string

// The states of a contact.
const (
	Unconfirmed ContactState = "unconfirmed" // only its code
	On          ContactState = "on"
	Off         ContactState = "off" // only what is asked for
)

// Contact is a mail address or a device to which a keyring's notices go.
type Contact struct {
	ID      int64
	Keyring string
	Service string
	Address string // a digest
	Sealed  []byte
	State   ContactState
	Added   int64 // seconds since 1970
}

const contactColumns = "contacts.id, keyring, contacts.service, contacts.address, sealed, state, added"

func (c *Contact) fields() []any {
	return []any{&c.ID, &c.Keyring, &c.Service, &c.Address, &c.Sealed, &c.State, &c.Added}
}

func (s *Store) contactsBy(column, value string) ([]Contact, error) {
	return collect(s, func(rows *sql.Rows, c *Contact) error { return rows.Scan(c.fields()...) },
		"SELECT "+contactColumns+" FROM contacts WHERE "+column+" = ? ORDER BY id DESC", value)
}

// ContactsOf returns a keyring's contacts, newest first.
func (s *Store) ContactsOf(keyring string) ([]Contact, error) {
	return s.contactsBy("keyring", keyring)
}

// ContactsAt returns every keyring's contact with an address, newest first.
func (s *Store) ContactsAt(address string) ([]Contact, error) {
	return s.contactsBy("address", address)
}

// AddContact stores a contact in place of others. One that is unconfirmed is posted its code.
func (s *Store) AddContact(c Contact, replaced []Contact) error {
	defer s.announce()
	return s.write(func(tx *sql.Tx) error {
		if err := deleteContacts(tx, replaced); err != nil {
			return err
		}
		var id int64
		err := tx.QueryRow("INSERT INTO contacts VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
			c.Keyring, c.Service, c.Address, c.Sealed, c.State, time.Now().Unix()).Scan(&id)
		if err != nil || c.State != Unconfirmed {
			return err
		}
		return postTo(tx, id, CodeNotice)
	})
}

// DeleteContacts deletes contacts with their unsent notices.
func (s *Store) DeleteContacts(contacts ...Contact) error {
	return s.tidy(func(tx *sql.Tx) error { return deleteContacts(tx, contacts) })
}

func deleteContacts(tx *sql.Tx, contacts []Contact) error {
	for _, c := range contacts {
		if _, err := tx.Exec("DELETE FROM contacts WHERE id = ?", c.ID); err != nil {
			return err
		}
	}
	return nil
}

// Switch turns the notices to an address on or off, on every keyring that has confirmed it.
func (s *Store) Switch(address string, state ContactState) error {
	return s.tidy(statement("UPDATE contacts SET state = ? WHERE address = ? AND state != 'unconfirmed'", state, address))
}

// DeleteUnconfirmed deletes the contacts that were added before a time and never confirmed.
func (s *Store) DeleteUnconfirmed(before time.Time) error {
	return s.tidy(statement("DELETE FROM contacts WHERE state = 'unconfirmed' AND added < ?", before.Unix()))
}
