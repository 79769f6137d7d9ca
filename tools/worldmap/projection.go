package main

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// pin fixes a longitude and latitude to a place on the board.
type pin struct{ lon, lat, x, y float64 }

// The projection is a game board's, not a navigator's: each landmass is a rubber
// sheet, pinned so that Europe and the islands are large and the oceans narrow.
var (
	americas = stretch([]pin{
		{-168, 65.6, 26, 104},   // Bering Strait
		{-156.5, 71.3, 62, 66},  // Point Barrow
		{-141, 60, 100, 146},    // Mount Saint Elias
		{-123, 49, 136, 216},    // Vancouver
		{-117, 32.5, 146, 314},  // San Diego
		{-95, 72, 236, 70},      // Boothia
		{-80, 51.3, 276, 205},   // James Bay
		{-77.5, 62.5, 290, 150}, // Cape Wolstenholme
		{-64.5, 60.3, 336, 160}, // Cape Chidley
		{-53, 47.5, 380, 226},   // Newfoundland
		{-80, 25.5, 288, 350},   // Miami
		{-99, 16.7, 196, 404},   // Acapulco
		{-79.5, 9, 268, 440},    // Panama
		{-35, -8, 420, 516},     // Recife
		{-77, -12, 262, 534},    // Lima
		{-58, -34.5, 340, 614},  // Buenos Aires
		{-68, -55, 300, 684},    // Cape Horn
	})
	oldWorld = stretch([]pin{
		{-5.6, 36, 482, 348},    // Gibraltar
		{-9.2, 43, 458, 290},    // Finisterre
		{-4.7, 48.4, 486, 248},  // Brest
		{2, 51, 524, 224},       // Calais
		{10.5, 57.7, 570, 162},  // Skagen
		{5, 60.5, 544, 136},     // Bergen
		{26, 71, 628, 48},       // North Cape
		{30, 60, 658, 137},      // Saint Petersburg
		{12.4, 45.4, 580, 268},  // Venice
		{15, 37, 596, 340},      // Sicily
		{29, 41, 668, 302},      // Istanbul
		{32.5, 30, 682, 388},    // Suez
		{50, 40.4, 750, 302},    // Baku
		{60, 60, 775, 144},      // the Urals
		{66, 69, 785, 78},       // Kara Sea
		{104, 77.7, 895, 26},    // Cape Chelyuskin
		{160, 69.6, 1075, 66},   // Kolyma
		{190, 66, 1172, 84},     // Cape Dezhnev
		{156.7, 51, 1114, 198},  // Cape Lopatka
		{132, 43, 1034, 260},    // Vladivostok
		{105, 52, 926, 196},     // Lake Baikal
		{122, 31, 1014, 344},    // Shanghai
		{104, 1.3, 962, 490},    // Singapore
		{77.5, 8, 853, 474},     // Cape Comorin
		{67, 25, 812, 388},      // Karachi
		{45, 12.8, 732, 466},    // Aden
		{-17.5, 14.7, 456, 454}, // Dakar
		{9.5, 4, 572, 508},      // Douala
		{40, -4, 708, 542},      // Mombasa
		{20, -34.8, 628, 676},   // Cape Agulhas
	})
	baffin     = stretch([]pin{{-88, 73.5, 256, 58}, {-62, 66.7, 326, 88}, {-65, 62, 312, 112}})
	greenland  = stretch([]pin{{-44, 60, 396, 146}, {-70, 77, 338, 46}, {-33, 83.5, 420, 16}, {-22, 70, 450, 84}})
	iceland    = stretch([]pin{{-24, 65.5, 456, 106}, {-13.5, 65, 520, 106}, {-19, 63.4, 488, 130}})
	britain    = stretch([]pin{{-5.7, 50, 450, 231}, {1.4, 51.2, 506, 213}, {-3, 58.6, 470, 152}})
	ireland    = stretch([]pin{{-10, 51.7, 408, 214}, {-6.3, 52.2, 432, 210}, {-7.3, 55.3, 427, 180}})
	madagascar = stretch([]pin{{49.3, -12, 772, 578}, {45.2, -25.6, 740, 666}, {44, -17, 730, 608}})
	japan      = stretch([]pin{{142, 45.5, 1118, 230}, {140.8, 35.7, 1120, 312}, {130.6, 31, 1064, 346}})
	indonesia  = stretch([]pin{{95.3, 5.6, 896, 492}, {114.5, -8.7, 996, 568}, {117, 7, 1016, 466}})
	newGuinea  = stretch([]pin{{131, -1, 1086, 484}, {150.5, -10.6, 1182, 542}, {141, -9, 1134, 536}})
	australia  = stretch([]pin{{114, -22, 984, 622}, {142.5, -10.7, 1112, 568}, {146.4, -39, 1126, 680}})
	newZealand = stretch([]pin{{173, -34.5, 1180, 642}, {178.5, -37.7, 1196, 656}, {167, -46, 1162, 692}})
)

// sheet is a thin-plate spline: the least bent surface through its pins.
type sheet struct {
	pins    []pin
	weights mat.Dense
}

func stretch(pins []pin) *sheet {
	s, n := &sheet{pins: pins}, len(pins)
	system, places := mat.NewDense(n+3, n+3, nil), mat.NewDense(n+3, 2, nil)
	for i, p := range pins {
		terms := s.terms(point{p.lon, p.lat})
		system.SetRow(i, terms)
		system.SetCol(i, terms)
		places.SetRow(i, []float64{p.x, p.y})
	}
	if err := s.weights.Solve(system, places); err != nil {
		panic(err)
	}
	return s
}

func (s *sheet) terms(p point) []float64 {
	var terms []float64
	for _, pin := range s.pins {
		r := math.Hypot(p.x-pin.lon, p.y-pin.lat) / 100
		terms = append(terms, r*r*math.Log(r+1e-12))
	}
	return append(terms, 1, p.x/100, p.y/100)
}

// project turns rings of longitudes and latitudes into rings of pixels.
func (s *sheet) project(rings [][]point) [][]point {
	out := make([][]point, len(rings))
	for i, ring := range rings {
		for _, p := range ring {
			var q point
			for j, term := range s.terms(p) {
				q = point{q.x + zoom*term*s.weights.At(j, 0), q.y + zoom*term*s.weights.At(j, 1)}
			}
			out[i] = append(out[i], q)
		}
	}
	return out
}
