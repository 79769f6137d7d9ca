package roster

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/internal/text"
)

// Entry describes a built-in strategy.
type Entry struct {
	Name, Help string
	Parameters []Parameter
	// Version numbers its play, or is 0 for a strategy that plays alike in every release.
	Version int
	make    func(values []float64) bot.Strategy // in the order of Parameters
}

// Parameter describes one number that a strategy takes.
type Parameter struct {
	Name, Help           string
	Default, Least, Most float64
	Whole                bool
}

// configure reads a list of parameters such as "ratio=3,margin=2".
func (e Entry) configure(list string) (Spec, error) {
	var names []string
	var values []float64
	for _, p := range e.Parameters {
		names, values = append(names, p.Name), append(values, p.Default)
	}
	given := make([]bool, len(names))
	for setting := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		name, value, _ := strings.Cut(setting, "=")
		i := slices.Index(names, text.Fold(name))
		var err error
		switch {
		case len(names) == 0:
			return Spec{}, fmt.Errorf("%s takes no parameters, but was given %s", e.Name, text.Quote(list))
		case i < 0:
			err = text.Unknown("parameter", name, names)
		case given[i]:
			err = fmt.Errorf("%s is given twice", names[i])
		default:
			given[i] = true
			values[i], err = e.Parameters[i].parse(value)
		}
		if err != nil {
			return Spec{}, fmt.Errorf("%s: %w", e.Name, err)
		}
	}
	build := func() bot.Strategy { return e.make(values) }
	parameters := map[string]float64{}
	for i, name := range names {
		parameters[name] = values[i]
	}
	return Spec{Kind: Builtin, Name: bot.Name(build()), Parameters: parameters, Version: e.Version, builtin: build}, nil
}

func (p Parameter) parse(value string) (float64, error) {
	n, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if err == nil && n >= p.Least && n <= p.Most && (!p.Whole || n == math.Trunc(n)) {
		return n, nil
	}
	kind := "a number"
	if p.Whole {
		kind = "a whole number"
	}
	return 0, fmt.Errorf("%s must be %s from %s to %s, not %s", p.Name, kind, text.Number(int(p.Least)), text.Number(int(p.Most)), text.Quote(value))
}
