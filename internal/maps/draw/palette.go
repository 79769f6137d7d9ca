package draw

// Palette holds the colours and marks that every drawing of a map uses, ready to send as JSON.
type Palette struct {
	Seats      []Side   `json:"seats"` // eight, by seat
	Neutral    Side     `json:"neutral"`
	Continents []string `json:"continents"` // soft fills, indexed by [Region.Colour]
}

// Side is how an owner is shown. The mark alone tells every side apart.
type Side struct {
	Colour string `json:"colour"` // of its counters
	Ink    string `json:"ink"`    // for text on Colour
	Land   string `json:"land"`   // a lighter Colour, for its territories
	Mark   string `json:"mark"`   // the name of its counters' shape
	// Path is that shape, centred on the origin, with room for a number within
	// a radius of 1. It reaches no further than 1.45.
	Path string `json:"path"`
}

const (
	darkInk  = "#15191f"
	lightInk = "#ffffff"
)

// Colours returns the palette. The seats' colours are Okabe and Ito's, which
// were chosen for colour-blind readers, with indigo in place of black.
func Colours() Palette {
	return Palette{
		Seats: []Side{
			{"#c8500a", lightInk, "#eb9a6c", "circle", "M-1.05 0a1.05 1.05 0 1 0 2.1 0a1.05 1.05 0 1 0-2.1 0z"},
			{"#0072b2", lightInk, "#6ba6d2", "square", "M-.95-.95h1.9v1.9h-1.9z"},
			{"#f0e442", darkInk, "#f5eea0", "diamond", "M0-1.3L1.3 0 0 1.3-1.3 0z"},
			{"#008561", lightInk, "#6cc2a3", "hexagon", "M-1.42 0L-.62-.9H.62L1.42 0 .62 .9H-.62z"},
			{"#cc79a7", darkInk, "#e8bdd5", "shield", "M-1-.95H1V.1Q1 .85 0 1.3Q-1 .85-1 .1z"},
			{"#56b4e9", darkInk, "#93d6f7", "triangle", "M-.3-1.25H.3L1.25 .7 1.1 .9H-1.1L-1.25 .7z"},
			{"#e69f00", darkInk, "#f4cb78", "star", "M0-1.35L.45-.78 1.17-.68 .9 0 1.17 .68 .45 .78 0 1.35-.45 .78-1.17 .68-.9 0-1.17-.68-.45-.78z"},
			{"#41307e", lightInk, "#9c90c8", "cross", "M-.58-1.15H.58V-.58H1.15V.58H.58V1.15H-.58V.58H-1.15V-.58H-.58z"},
		},
		Neutral: Side{"#a9acb2", darkInk, "#d6d6d3", "lozenge", "M-.6-.66H.6a.66 .66 0 0 1 0 1.32H-.6a.66 .66 0 0 1 0-1.32z"},
		Continents: []string{
			"#ecd082", "#e8a083", "#9db9dd", "#d9ae7e", "#a9cb8f", "#c5a5d3",
			"#8fcdbf", "#e9adbd", "#cdd083", "#b3b1e0", "#c9bba6", "#f2bd72",
		},
	}
}
