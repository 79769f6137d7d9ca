package board

import "sync"

// Classic returns the classic board: 42 territories in six continents, joined
// by 83 two-way borders.
func Classic() *Map { return classic() }

var classic = sync.OnceValue(func() *Map {
	const northAmerica, southAmerica, europe, africa, asia, australia = 0, 1, 2, 3, 4, 5
	m, err := New(Spec{
		Name: "classic",
		Continents: []ContinentSpec{
			{"North America", 5},
			{"South America", 2},
			{"Europe", 5},
			{"Africa", 3},
			{"Asia", 7},
			{"Australia", 2},
		},
		Missions: append([]Mission{
			{Continents: []Continent{asia, southAmerica}},
			{Continents: []Continent{asia, africa}},
			{Continents: []Continent{northAmerica, africa}},
			{Continents: []Continent{northAmerica, australia}},
			{Continents: []Continent{europe, australia}, OtherContinents: 1},
			{Continents: []Continent{europe, southAmerica}, OtherContinents: 1},
		}, landMissions(classicSize)...),
		Territories: []TerritorySpec{
			0:  {"Alaska", 0, 77, 106, []Territory{1, 2, 37}},
			1:  {"Northwest Territory", 0, 184, 114, []Territory{0, 2, 5, 6}},
			2:  {"Alberta", 0, 163, 180, []Territory{0, 1, 3, 6}},
			3:  {"Western United States", 0, 170, 256, []Territory{2, 4, 6, 8}},
			4:  {"Central America", 0, 191, 363, []Territory{3, 8, 9}},
			5:  {"Greenland", 0, 409, 62, []Territory{1, 6, 7, 13}},
			6:  {"Ontario", 0, 240, 195, []Territory{1, 2, 3, 5, 7, 8}},
			7:  {"Quebec", 0, 313, 194, []Territory{5, 6, 8}},
			8:  {"Eastern United States", 0, 259, 291, []Territory{3, 4, 6, 7}},
			9:  {"Venezuela", 1, 301, 450, []Territory{4, 10, 11}},
			10: {"Peru", 1, 311, 552, []Territory{9, 11, 12}},
			11: {"Brazil", 1, 363, 520, []Territory{9, 10, 12, 20}},
			12: {"Argentina", 1, 314, 605, []Territory{10, 11}},
			13: {"Iceland", 2, 491, 111, []Territory{5, 14, 16}},
			14: {"Scandinavia", 2, 578, 126, []Territory{13, 15, 16, 17}},
			15: {"Ukraine", 2, 704, 171, []Territory{14, 17, 19, 27, 29, 30}},
			16: {"Great Britain", 2, 484, 204, []Territory{13, 14, 17, 18}},
			17: {"Northern Europe", 2, 584, 223, []Territory{14, 15, 16, 18, 19}},
			18: {"Western Europe", 2, 486, 315, []Territory{16, 17, 19, 20}},
			19: {"Southern Europe", 2, 634, 273, []Territory{15, 17, 18, 20, 21, 30}},
			20: {"North Africa", 3, 516, 439, []Territory{11, 18, 19, 21, 22, 23}},
			21: {"Egypt", 3, 642, 406, []Territory{19, 20, 23, 30}},
			22: {"Congo", 3, 623, 524, []Territory{20, 23, 24}},
			23: {"East Africa", 3, 694, 488, []Territory{20, 21, 22, 24, 25, 30}},
			24: {"South Africa", 3, 642, 618, []Territory{22, 23, 25}},
			25: {"Madagascar", 3, 752, 625, []Territory{23, 24}},
			26: {"Siberia", 4, 883, 116, []Territory{27, 28, 33, 34, 35}},
			27: {"Ural", 4, 811, 141, []Territory{15, 26, 28, 29}},
			28: {"China", 4, 894, 305, []Territory{26, 27, 29, 31, 32, 35}},
			29: {"Afghanistan", 4, 802, 257, []Territory{15, 27, 28, 30, 31}},
			30: {"Middle East", 4, 729, 348, []Territory{15, 19, 21, 23, 29, 31}},
			31: {"India", 4, 853, 381, []Territory{28, 29, 30, 32}},
			32: {"Siam", 4, 947, 418, []Territory{28, 31, 38}},
			33: {"Yakutsk", 4, 985, 102, []Territory{26, 34, 37}},
			34: {"Irkutsk", 4, 951, 167, []Territory{26, 33, 35, 37}},
			35: {"Mongolia", 4, 973, 251, []Territory{26, 28, 34, 36, 37}},
			36: {"Japan", 4, 1107, 308, []Territory{35, 37}},
			37: {"Kamchatka", 4, 1073, 97, []Territory{0, 33, 34, 35, 36}},
			38: {"Indonesia", 5, 998, 510, []Territory{32, 39, 40}},
			39: {"New Guinea", 5, 1139, 511, []Territory{38, 40, 41}},
			40: {"Western Australia", 5, 1049, 623, []Territory{38, 39, 41}},
			41: {"Eastern Australia", 5, 1131, 637, []Territory{39, 40}},
		},
	})
	if err != nil {
		panic(err)
	}
	return m
})
