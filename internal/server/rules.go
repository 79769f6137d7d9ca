package server

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// rulesForm is the options of the rules as a form shows them. docs/http-api.md describes its fields.
type rulesForm struct {
	Fields  []formField `json:"fields"`
	Rules   wire.Rules  `json:"rules"`
	Support bool        `json:"support"`
	Unmet   []string    `json:"unmet,omitempty"`
}

type formField struct {
	Name    string      `json:"name"`
	Label   string      `json:"label"`
	Help    string      `json:"help"`
	Value   string      `json:"value"`
	Values  []formValue `json:"values"`
	Number  *formNumber `json:"number,omitempty"`
	Problem string      `json:"problem,omitempty"`
}

type formValue struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Help  string `json:"help"`
}

type formNumber struct {
	Least   int    `json:"least"`
	Most    int    `json:"most"`
	Default string `json:"default"`
}

func answerRulesForm(r *http.Request) (any, error) {
	body, err := readJSON[struct {
		Players int        `json:"players"`
		Rules   wire.Rules `json:"rules"`
	}](r)
	if err != nil {
		return nil, err
	}
	form, err := newRulesForm(body.Players, body.Rules)
	return form, apierror.BadRequest.Wrap(err)
}

func newRulesForm(players int, typed wire.Rules) (*rulesForm, error) {
	wanted, slips, err := readWanted(typed)
	if err != nil {
		return nil, err
	}
	fields, rules := ruleset.Form(wanted, players)
	trial, err := game.New(game.Config{Rules: rules, Players: players})
	if err != nil {
		return nil, err
	}
	form := &rulesForm{Fields: []formField{}, Rules: wire.Rules{}}
	for s := range game.Seat(players) {
		form.Support = form.Support || trial.View(0).MaySupport(s)
	}
	for _, f := range fields {
		if f.Unmet != nil {
			form.Unmet = append(form.Unmet, unmet(f, wanted.Get(f.Name)))
		}
		if !f.Applies {
			continue
		}
		field := newFormField(f)
		if slip, ok := slips[f.Name]; ok {
			field.Value, field.Problem = slip.value, sentence(strings.Replace(slip.err.Error(), f.Name+" must", f.Label+" must", 1))
		}
		form.Fields, form.Rules[f.Name] = append(form.Fields, field), field.Value
	}
	return form, nil
}

// unmet says what has become of a wish that cannot be played, and why.
func unmet(f ruleset.Field, wish string) string {
	return fmt.Sprintf("%s: %s instead of %s, because %v.", f.Label, capital(f.Value), capital(wish), f.Unmet)
}

// slip is a value that cannot be read.
type slip struct {
	value string
	err   error
}

// readWanted reads what it can of a form's values, and returns the rest by option. An empty value is no wish.
func readWanted(typed wire.Rules) (wanted game.Rules, slips map[string]slip, err error) {
	var names []string
	for _, o := range game.Options() {
		names = append(names, o.Name)
	}
	slips = map[string]slip{}
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		if !slices.Contains(names, text.Fold(name)) {
			return wanted, nil, text.Unknown("option", name, names)
		}
		if err := wanted.Set(name, typed[name]); err != nil && typed[name] != "" {
			slips[text.Fold(name)] = slip{typed[name], err}
		}
	}
	return wanted, slips, nil
}

func newFormField(f ruleset.Field) formField {
	field := formField{Name: f.Name, Label: f.Label, Help: sentence(f.Help), Value: f.Value, Values: []formValue{}}
	if f.Values == nil {
		field.Number = &formNumber{f.Least, f.Most, f.Default}
	}
	for i, value := range f.Values {
		if slices.Contains(f.Allowed, value) {
			field.Values = append(field.Values, formValue{value, capital(value), f.Meanings[i]})
		}
	}
	return field
}

func capital(words string) string  { return strings.ToUpper(words[:1]) + words[1:] }
func sentence(words string) string { return capital(words) + "." }
