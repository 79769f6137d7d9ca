// A Sortie bot. It plays every mode and option, and there is much to improve.
//
//	go build
//	sortie bot check exec:./bot
//	sortie sim exec:./bot aggressive defensive --games 60
//
// Sortie writes one JSON request a line, and the bot writes one JSON reply a line.
// Territories are numbers. The reference is docs/protocol.md in Sortie's manual.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"slices"
)

// replies is standard output, which is for replies alone. From here on fmt.Println
// goes to standard error, so it is safe for debugging, and --trace shows it.
var replies = func() *json.Encoder {
	out := os.Stdout
	os.Stdout = os.Stderr
	return json.NewEncoder(out)
}()

// Request holds those fields of a request that this bot uses. Every request
// tells the whole game, as our seat sees it.
type Request struct {
	Type     string
	ID       int
	Seat     int
	Legal    []Choice
	Position struct {
		Phase          string
		Owners, Armies []int // by territory
		Seats          []struct{ Orders []Order }
	}
	Rules struct {
		Teams int `json:",string"` // 0 for none
	}
	Map *Map
}

// Map is the board.
type Map struct{ Territories []struct{ Neighbours []int } }

// Choice is a family of legal actions: any of To, with any amount in the range.
type Choice struct {
	Type         string
	From, Pays   int
	To, Cards    []int
	Armies, Dice *struct{ Min, Max int }
}

// Order is one of our own in a simultaneous round, not yet sealed.
type Order struct {
	Type string
	To   int
}

// Action is what we do.
type Action map[string]any

// choices returns the legal choices of one type.
func (r *Request) choices(kind string) []Choice {
	return slices.DeleteFunc(slices.Clone(r.Legal), func(c Choice) bool { return c.Type != kind })
}

// friendly reports whether an owner is we or a teammate. Owner -1 is nobody, and 8 the neutral side.
func (r *Request) friendly(owner int) bool {
	teams := r.Rules.Teams
	return owner == r.Seat || teams > 0 && owner >= 0 && owner < 8 && owner%teams == r.Seat%teams
}

// enemies returns the neighbours that are not our side's.
func (r *Request) enemies(territory int) []int {
	neighbours := slices.Clone(r.Map.Territories[territory].Neighbours)
	return slices.DeleteFunc(neighbours, func(t int) bool { return r.friendly(r.Position.Owners[t]) })
}

// best returns the first of the items with the highest score.
func best[T any](items []T, score func(T) int) T {
	return slices.MaxFunc(items, func(a, b T) int { return score(a) - score(b) })
}

// decide returns our next action. We are asked again until our turn is over.
func decide(r *Request) Action {
	if trades := r.choices("trade"); len(trades) > 0 {
		return Action{"type": "trade", "cards": best(trades, func(c Choice) int { return c.Pays }).Cards}
	}
	if len(r.choices("place")) > 0 {
		return place(r)
	}
	switch choice := r.Legal[0]; r.Position.Phase {
	case "attack":
		return attack(r)
	case "fortify":
		return Action{"type": "end_turn"} // Armies far from any enemy stay there, idle.
	case "orders":
		return order(r)
	case "claim": // a free territory, or one of ours as a capital
		return Action{"type": "claim", "to": best(choice.To, func(t int) int { return -len(r.enemies(t)) })}
	case "defend":
		return Action{"type": "defend", "dice": choice.Dice.Max}
	default:
		return Action{"type": "occupy", "armies": choice.Armies.Max}
	}
}

// place puts all we may on our strongest territory that faces an enemy.
func place(r *Request) Action {
	choice := r.choices("place")[0]
	ours := slices.DeleteFunc(slices.Clone(choice.To), func(t int) bool { return r.Position.Owners[t] != r.Seat }) // The rest are teammates'.
	borders := slices.DeleteFunc(slices.Clone(ours), func(t int) bool { return len(r.enemies(t)) == 0 })
	if len(borders) == 0 {
		borders = ours
	}
	strongest := best(borders, func(t int) int { return r.Position.Armies[t] })
	return Action{"type": "place", "to": strongest, "armies": choice.Armies.Max}
}

// attack goes with everything at the first enemy that we outnumber. It is seldom the best one.
func attack(r *Request) Action {
	for _, choice := range r.choices("attack") {
		attackers := r.Position.Armies[choice.From] - 1 // One army must stay behind.
		for _, target := range choice.To {
			if attackers <= r.Position.Armies[target] {
				continue
			}
			if choice.Armies != nil { // This game has no dice.
				return Action{"type": "attack", "from": choice.From, "to": target, "armies": attackers}
			}
			return Action{"type": "attack", "from": choice.From, "to": target, "all_in": true}
		}
	}
	return Action{"type": "end_attack"}
}

// order sends twice the defenders at each enemy it can in a simultaneous round, and then seals.
func order(r *Request) Action {
	armies, drafted := r.Position.Armies, r.Position.Seats[r.Seat].Orders
	for _, choice := range r.choices("send") {
		spare, targets := choice.Armies.Max, r.enemies(choice.From)
		slices.SortStableFunc(targets, func(a, b int) int { return armies[a] - armies[b] })
		for _, target := range targets {
			if !slices.Contains(drafted, Order{"send", target}) && spare > armies[target] {
				column := min(spare, max(2*armies[target], spare/2, 1))
				return Action{"type": "send", "from": choice.From, "to": target, "armies": column}
			}
		}
	}
	return Action{"type": "seal"}
}

// main answers every request, game after game, until the input ends.
func main() {
	requests := json.NewDecoder(os.Stdin)
	var board *Map
	for {
		var request Request
		if err := requests.Decode(&request); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		if request.Map == nil {
			request.Map = board
		}
		board = request.Map
		reply := map[string]any{"id": request.ID}
		switch request.Type {
		case "hello":
			reply["protocol"] = 1
			reply["map_once"] = true // The map then comes only as a game starts, and we keep it.
		case "decide":
			reply["action"] = decide(&request)
		}
		// A "start" request has a "seed": draw any randomness from it to play repeatably.
		if err := replies.Encode(reply); err != nil {
			log.Fatal(err)
		}
	}
}
