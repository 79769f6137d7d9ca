package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sortie/sortie/internal/text"
)

func decode(raw []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("damaged: %w", err)
	}
	if len(bytes.TrimSpace(raw[decoder.InputOffset():])) > 0 {
		return errors.New("damaged: there is more after the JSON object")
	}
	return nil
}

// checkFields refuses a line with any field that was not taken as part of its
// meaning: one that is unknown, repeated, in another letter case, or of no use
// there. Such a line could show a reader other dice than those that are verified.
// Spacing and the order of fields are free.
func checkFields(raw []byte, meaning any) error {
	written, err := json.Marshal(meaning)
	if err != nil || bytes.Equal(written, bytes.TrimSpace(raw)) {
		return err
	}
	var meant any
	if err := json.Unmarshal(written, &meant); err != nil {
		return err
	}
	if err := matchFields(json.NewDecoder(bytes.NewReader(raw)), meant); err != nil {
		return fmt.Errorf("damaged: %w", err)
	}
	return nil
}

// matchFields reads one value, and strikes each of its fields off those meant.
func matchFields(in *json.Decoder, meant any) error {
	opening, err := in.Token()
	if _, nested := opening.(json.Delim); err != nil || !nested {
		return err
	}
	fields, _ := meant.(map[string]any)
	items, _ := meant.([]any)
	for in.More() {
		var inner any
		if opening == json.Delim('{') {
			key, err := in.Token()
			if err != nil {
				return err
			}
			name, _ := key.(string)
			var expected bool
			if inner, expected = fields[name]; !expected {
				return fmt.Errorf("the field %s is repeated or does not belong there", text.Quote(name))
			}
			delete(fields, name)
		} else if len(items) > 0 {
			inner, items = items[0], items[1:]
		}
		if err := matchFields(in, inner); err != nil {
			return err
		}
	}
	_, err = in.Token()
	return err
}
