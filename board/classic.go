package board

import "sync"

// Classic returns the classic board: 42 territories in six continents, joined
// by 83 two-way borders.
func Classic() *Map { return classic() }

var classic = sync.OnceValue(func() *Map {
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
		Territories: []TerritorySpec{
			0:  {"Alaska", 0, 60, 90, []Territory{1, 2, 37}},
			1:  {"Northwest Territory", 0, 170, 90, []Territory{0, 2, 5, 6}},
			2:  {"Alberta", 0, 160, 150, []Territory{0, 1, 3, 6}},
			3:  {"Western United States", 0, 165, 215, []Territory{2, 4, 6, 8}},
			4:  {"Central America", 0, 180, 290, []Territory{3, 8, 9}},
			5:  {"Greenland", 0, 370, 50, []Territory{1, 6, 7, 13}},
			6:  {"Ontario", 0, 230, 155, []Territory{1, 2, 3, 5, 7, 8}},
			7:  {"Quebec", 0, 300, 155, []Territory{5, 6, 8}},
			8:  {"Eastern United States", 0, 245, 225, []Territory{3, 4, 6, 7}},
			9:  {"Venezuela", 1, 265, 340, []Territory{4, 10, 11}},
			10: {"Peru", 1, 260, 410, []Territory{9, 11, 12}},
			11: {"Brazil", 1, 325, 395, []Territory{9, 10, 12, 20}},
			12: {"Argentina", 1, 280, 490, []Territory{10, 11}},
			13: {"Iceland", 2, 440, 100, []Territory{5, 14, 16}},
			14: {"Scandinavia", 2, 520, 95, []Territory{13, 15, 16, 17}},
			15: {"Ukraine", 2, 590, 150, []Territory{14, 17, 19, 27, 29, 30}},
			16: {"Great Britain", 2, 440, 170, []Territory{13, 14, 17, 18}},
			17: {"Northern Europe", 2, 515, 180, []Territory{14, 15, 16, 18, 19}},
			18: {"Western Europe", 2, 455, 240, []Territory{16, 17, 19, 20}},
			19: {"Southern Europe", 2, 525, 235, []Territory{15, 17, 18, 20, 21, 30}},
			20: {"North Africa", 3, 480, 325, []Territory{11, 18, 19, 21, 22, 23}},
			21: {"Egypt", 3, 555, 300, []Territory{19, 20, 23, 30}},
			22: {"Congo", 3, 555, 400, []Territory{20, 23, 24}},
			23: {"East Africa", 3, 600, 365, []Territory{20, 21, 22, 24, 25, 30}},
			24: {"South Africa", 3, 560, 480, []Territory{22, 23, 25}},
			25: {"Madagascar", 3, 635, 480, []Territory{23, 24}},
			26: {"Siberia", 4, 750, 95, []Territory{27, 28, 33, 34, 35}},
			27: {"Ural", 4, 690, 130, []Territory{15, 26, 28, 29}},
			28: {"China", 4, 780, 255, []Territory{26, 27, 29, 31, 32, 35}},
			29: {"Afghanistan", 4, 675, 210, []Territory{15, 27, 28, 30, 31}},
			30: {"Middle East", 4, 620, 280, []Territory{15, 19, 21, 23, 29, 31}},
			31: {"India", 4, 715, 305, []Territory{28, 29, 30, 32}},
			32: {"Siam", 4, 790, 325, []Territory{28, 31, 38}},
			33: {"Yakutsk", 4, 825, 70, []Territory{26, 34, 37}},
			34: {"Irkutsk", 4, 815, 140, []Territory{26, 33, 35, 37}},
			35: {"Mongolia", 4, 820, 195, []Territory{26, 28, 34, 36, 37}},
			36: {"Japan", 4, 910, 210, []Territory{35, 37}},
			37: {"Kamchatka", 4, 910, 80, []Territory{0, 33, 34, 35, 36}},
			38: {"Indonesia", 5, 810, 405, []Territory{32, 39, 40}},
			39: {"New Guinea", 5, 900, 390, []Territory{38, 40, 41}},
			40: {"Western Australia", 5, 840, 490, []Territory{38, 39, 41}},
			41: {"Eastern Australia", 5, 915, 480, []Territory{39, 40}},
		},
	})
	if err != nil {
		panic(err)
	}
	return m
})
