package draw

import (
	"bytes"
	"encoding/xml"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// readSVG returns a picture's text, and fails unless it is well formed, inert and self-contained.
func readSVG(t *testing.T, picture []byte) (texts []string) {
	t.Helper()
	inert := strings.Fields("svg title defs g path use rect circle marker radialGradient stop text tspan")
	for decoder := xml.NewDecoder(bytes.NewReader(picture)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			texts = append(texts, strings.TrimSpace(string(token)))
		case xml.StartElement:
			leaves := func(a xml.Attr) bool { return a.Name.Local == "href" && !strings.HasPrefix(a.Value, "#") }
			if !slices.Contains(inert, token.Name.Local) || slices.ContainsFunc(token.Attr, leaves) {
				t.Errorf("the picture holds %v", token)
			}
		}
	}
}

func TestAPictureShowsOwnersArmiesAndUsersTextAsText(t *testing.T) {
	const hostile = `<script>"&'</script>`
	spec := board.Classic().Spec()
	spec.Name, spec.Continents[0].Name, spec.Territories[0].Name = hostile, hostile, hostile+"\uffff"
	position := &Position{Heading: hostile, Players: []string{"Ann", hostile + "\x00"}, Holdings: slices.Repeat([]Holding{{Owner: game.Nobody}}, 42)}
	copy(position.Holdings, []Holding{{Owner: 1, Armies: 7}, {Owner: 0, Armies: 1234}, {Owner: game.Neutral, Armies: 2}, {Owner: 0, Armies: 1}})
	picture := SVG(remade(t, spec), world(), position)
	texts := readSVG(t, picture)
	for _, want := range []string{hostile, "1234", "Ann", "2 territories, 1,235 armies", "neutral", "Kamchatka", "ASIA", "+7"} {
		if !slices.Contains(texts, want) {
			t.Errorf("the picture lacks %q", want)
		}
	}
	for seat, side := range Colours().Seats {
		if shown := bytes.Contains(picture, []byte(side.Path)); shown != (seat < 2) {
			t.Errorf("the mark of seat %d: shown is %v", seat, shown)
		}
	}
}

func luminance(colour string) (sum float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		v, _ := strconv.ParseUint(colour[1+2*i:3+2*i], 16, 8)
		sum += weight * math.Pow((float64(v)/255+0.055)/1.055, 2.4)
	}
	return sum
}

func TestEverySideHasItsOwnMarkAndLegibleNumbers(t *testing.T) {
	seen := map[string]bool{}
	for _, side := range append(Colours().Seats, Colours().Neutral) {
		seen[side.Mark], seen[side.Path], seen[side.Colour], seen[side.Land] = true, true, true, true
		a, b := luminance(side.Colour)+0.05, luminance(side.Ink)+0.05
		if contrast := max(a/b, b/a); contrast < 4.5 {
			t.Errorf("the %s has a contrast of %.1f", side.Mark, contrast)
		}
	}
	if len(seen) != 9*4 {
		t.Errorf("nine sides have only %d marks and colours among them", len(seen))
	}
}

func TestTwoPlayersColumnsOutOfTheFogAreDrawnApart(t *testing.T) {
	columns := []game.Event{{Kind: game.EventMarch, Seat: 0, From: board.None, To: 1}, {Kind: game.EventMarch, Seat: 1, From: board.None, To: 1}}
	holdings := slices.Repeat([]Holding{{Unseen: true}}, 42)
	p := picture{m: board.Classic(), g: world(), position: &Position{Holdings: holdings, Round: &Round{Events: columns}}}
	if apart := p.ways(columns[0])[0].from.Distance(p.ways(columns[1])[0].from); apart < badgeHeight {
		t.Errorf("they begin %.1f apart", apart)
	}
}
