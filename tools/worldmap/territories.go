package main

import (
	"slices"
	"strings"
)

// area is a box of longitudes and latitudes on one sheet.
type area struct {
	sheet                    *sheet
	west, south, east, north float64
}

func (a area) holds(p point) bool {
	return a.west <= p.x && p.x <= a.east && a.south <= p.y && p.y <= a.north
}

var (
	inAmerica = area{americas, -168.5, -56, -34, 76}
	inEurope  = area{oldWorld, -10, 34, 45, 72}
	inAfrica  = area{oldWorld, -17.6, -36, 52, 38}
	inAsia    = area{oldWorld, 19, 0, 192, 75}
)

// claims gives each territory its countries and states, as far as they lie in an
// area. The first claim that fits a piece of land wins; what none fits is left out.
// "?" stands for the lands that have no code.
var claims = []struct {
	territory string
	area      area
	codes     string
}{
	{"Alaska", inAmerica, "USA-AK CAN-YT"},
	{"Northwest Territory", area{baffin, -82, 65, -60, 74}, "CAN-NU"},
	{"", area{nil, -87, 50, -60, 67}, "CAN-NU"}, // islands in the way of the route from Ontario to Greenland
	{"Northwest Territory", area{americas, -142, 63, -60, 74.5}, "CAN-NT CAN-NU"},
	{"Alberta", inAmerica, "CAN-BC CAN-AB CAN-SK"},
	{"Ontario", inAmerica, "CAN-MB CAN-ON"},
	{"Quebec", inAmerica, "CAN-QC CAN-NL CAN-NB CAN-NS CAN-PE"},
	{"Western United States", inAmerica, states("USA", "WA OR CA NV ID MT WY UT AZ CO NM ND SD NE KS")},
	{"Eastern United States", inAmerica, states("USA", `AL AR CT DC DE FL GA IA IL IN KY LA MA MD ME MI MN MO MS NC NH NJ NY
		OH OK PA RI SC TN TX VA VT WI WV`)},
	{"Central America", inAmerica, "MEX GTM BLZ HND SLV NIC CRI PAN CUB HTI DOM"},
	{"Greenland", area{greenland, -75, 59, -10, 84}, "GRL"},
	{"Venezuela", area{americas, -80, -5, -50, 12}, "VEN COL GUY SUR FRA"},
	{"Peru", area{americas, -82, -30, -50, 2}, "PER ECU BOL PRY"},
	{"Brazil", inAmerica, "BRA"},
	{"Argentina", area{americas, -76, -56, -50, -15}, "ARG CHL URY"},

	{"Iceland", area{iceland, -25, 63, -13, 67}, "ISL"},
	{"Great Britain", area{ireland, -11, 51, -6, 55.4}, "GBR IRL"},
	{"Great Britain", area{britain, -11, 49, 2, 58.7}, "GBR IRL"},
	{"Scandinavia", inEurope, "NOR SWE FIN"},
	{"Northern Europe", inEurope, "DEU POL NLD BEL LUX CZE SVK DNK CHE AUT LIE"},
	{"Northern Europe", area{oldWorld, 19, 54, 23, 56}, "RUS"},
	{"Western Europe", area{oldWorld, -10, 36, 8, 52}, "FRA ESP PRT AND MCO"},
	{"Southern Europe", area{oldWorld, 6, 34, 30, 49}, "ITA FRA SMR VAT SVN HRV BIH SRB MNE ALB MKD GRC BGR ROU HUN TUR ?"},
	{"Ukraine", inAsia, "UKR BLR EST LVA LTU MDA GEO ARM AZE"},

	{"Egypt", inAfrica, "EGY LBY"},
	{"North Africa", inAfrica, "MAR ESH DZA TUN MRT MLI NER TCD SEN GMB GNB GIN SLE LBR CIV BFA GHA TGO BEN NGA"},
	{"East Africa", inAfrica, "SDN SSD ERI DJI ETH SOM KEN UGA TZA RWA BDI"},
	{"East Africa", area{oldWorld, 42, 7, 50, 12}, "?"},
	{"Congo", inAfrica, "CMR CAF GNQ GAB COG COD"},
	{"Congo", area{oldWorld, 11, -6, 14, -4}, "AGO"},
	{"South Africa", inAfrica, "AGO ZMB MWI MOZ ZWE NAM BWA ZAF LSO SWZ"},
	{"Madagascar", area{madagascar, 43, -26, 51, -11}, "MDG"},

	{"Middle East", inAsia, "TUR SYR LBN ISR PSE JOR IRQ IRN KWT SAU YEM OMN ARE QAT"},
	{"Afghanistan", inAsia, "KAZ UZB TKM KGZ TJK AFG"},
	{"India", inAsia, "IND PAK NPL BTN BGD LKA"},
	{"India", area{oldWorld, 75, 34, 79, 37}, "?"},
	{"Siam", area{oldWorld, 90, 0, 109, 29}, "MMR THA LAO KHM VNM MYS"},
	{"China", inAsia, "CHN TWN HKG"},
	{"Mongolia", inAsia, "MNG PRK KOR"},
	{"Japan", area{japan, 129, 30, 146, 46}, "JPN"},
	{"", area{nil, 45, 70, 70, 78}, "RUS"}, // Novaya Zemlya would straddle two continents
	{"Kamchatka", inAsia, "RUS"},           // and is cut up below

	{"Indonesia", area{indonesia, 95, -11, 126, 8}, "IDN MYS BRN TLS"},
	{"Indonesia", area{indonesia, 119, 5, 127, 19}, "PHL"},
	{"New Guinea", area{newGuinea, 136, -11, 152, 0}, "IDN PNG"},
	{"Western Australia", area{australia, 112, -40, 142, -10}, states("AUS", "WA NT SA")},
	{"Eastern Australia", area{australia, 137, -44, 154, -10}, states("AUS", "QL NS VI TS CT")},
	{"Eastern Australia", area{newZealand, 166, -47, 179, -34}, "NZL"},
}

func states(country, codes string) string {
	return country + "-" + strings.Join(strings.Fields(codes), " "+country+"-")
}

// assign returns the territory and sheet of a piece of land, or "" to leave it out.
func assign(code string, at point) (string, *sheet) {
	if code == "" {
		code = "?"
	}
	for _, c := range claims {
		if c.area.holds(at) && slices.Contains(strings.Fields(c.codes), code) {
			return c.territory, c.area.sheet
		}
	}
	return "", nil
}

// cuts move, in this order, the part of one territory that lies within an outline
// to another. They divide Russia, and make the borders of Asia those of the game.
var cuts = []struct {
	from, to string
	outline  []point
}{
	{"Kamchatka", "Ukraine", []point{{15, 38}, {56, 38}, {59, 52}, {58, 58}, {60, 64}, {65, 68}, {64, 78}, {15, 78}}},
	{"Kamchatka", "Ural", []point{{50, 40}, {86, 44}, {86, 51}, {83, 56}, {85, 61}, {82, 66}, {80, 72}, {78, 80}, {50, 80}}},
	{"Afghanistan", "Ural", []point{{72, 56}, {74, 51}, {78, 47.5}, {81, 44}, {92, 44}, {92, 56}}},
	{"Kamchatka", "Siberia", []point{{70, 44}, {102, 44}, {101, 52}, {102, 57}, {107, 61}, {107, 67}, {112, 72}, {117, 80}, {70, 80}}},
	{"Mongolia", "Siberia", []point{{84, 42}, {93, 42}, {96, 47}, {98, 50}, {97, 55}, {84, 55}}},
	{"Kamchatka", "Irkutsk", []point{{95, 45}, {128, 45}, {128, 51}, {128.5, 55}, {130, 60.5}, {122, 61}, {114, 63}, {95, 62}}},
	{"Kamchatka", "Yakutsk", []point{{95, 58}, {128, 58}, {136, 62.5}, {145, 65}, {149, 69}, {150, 78}, {95, 80}}},
	{"China", "Mongolia", []point{{101, 45}, {104, 40.5}, {112, 39.5}, {119, 40}, {122, 38.5}, {140, 38}, {140, 57}, {110, 57}}},
}

// thickened are the territories that would be too thin to touch, with the pixels that they gain.
var thickened = map[string]int{"Central America": 5, "Japan": 9, "Indonesia": 3, "Great Britain": 3, "New Guinea": 3, "Southern Europe": 2, "Siam": 2}

// straits are the borders that must stay sea routes, however narrow the water.
var straits = [][2]string{
	{"Western Europe", "North Africa"}, {"Southern Europe", "North Africa"}, {"Middle East", "East Africa"},
	{"Scandinavia", "Northern Europe"}, {"Siam", "Indonesia"}, {"Great Britain", "Western Europe"},
}

// lakelands are where lakes are drawn: the Great Lakes, and Lake Victoria.
var lakelands = []area{{americas, -92, 41, -76, 49}, {oldWorld, 31, -3, 35, 0.5}}
