package wire

import (
	"encoding/json"

	"github.com/sortie/sortie/game"
)

// Actions are the game's actions, written in JSON as a list of [Action].
type Actions []game.Action

// MarshalJSON implements [json.Marshaler].
func (list Actions) MarshalJSON() ([]byte, error) {
	forms := make([]Action, len(list))
	for i, a := range list {
		forms[i] = FromAction(a)
	}
	return json.Marshal(forms)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (list *Actions) UnmarshalJSON(data []byte) (err error) {
	var forms []Action
	if err := json.Unmarshal(data, &forms); err != nil {
		return err
	}
	*list, err = ReadActions(forms)
	return err
}

// ReadActions returns the actions meant. With an error, it returns those before the malformed one.
func ReadActions(forms []Action) (Actions, error) {
	list := make(Actions, 0, len(forms))
	for _, form := range forms {
		a, err := form.Action()
		if err != nil {
			return list, err
		}
		list = append(list, a)
	}
	return list, nil
}
