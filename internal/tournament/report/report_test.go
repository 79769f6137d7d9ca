package report

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/rating"
	"github.com/sortie/sortie/internal/tournament"
)

// summaryOf makes up a summary in which a is rated 1600 and b 1400.
func summaryOf(a, b string, margin float64) tournament.Summary {
	player := func(name string, rank int, points float64) tournament.Standing {
		return tournament.Standing{Name: name, Rank: rank, Rating: points, RatingLow: points - margin, RatingHigh: points + margin, Games: 100, High: 1}
	}
	all := tournament.Standings{Games: 100, Players: []tournament.Standing{player(b, 2, 1400), player(a, 1, 1600)}}
	parts := []tournament.Standings{all, all}
	parts[0].Name, parts[1].Name = a, b
	return tournament.Summary{
		Seed: a, Standings: all, Maps: parts, Rules: parts[:1], Tables: parts[:1],
		HeadToHead: []tournament.Meeting{{Player: a, Opponent: b, Games: 100, Ahead: 75.5, Share: 0.755, Low: 0.66, High: 0.83}},
		Faults:     []tournament.Faults{{Player: b, Reason: a, Games: 1, First: a}},
	}
}

func html(t *testing.T, s tournament.Summary) string {
	var page strings.Builder
	if err := HTML(&page, s); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestNoCellOfTheCSVIsAFormula(t *testing.T) {
	for _, name := range []string{"=1+1", "+1", "-1", "@SUM(A1)", ` =A1,"x"`} {
		var out strings.Builder
		if err := CSV(&out, summaryOf(name, "plain", 10)); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if cells := slices.Concat(rows...); err != nil || len(rows) != 12 || rows[1][2] != "'"+name || slices.Contains(cells, name) {
			t.Errorf("error %v in\n%s", err, &out)
		}
	}
}

func TestThePageNeedsNothingElseAndKeepsNamesAsText(t *testing.T) {
	page := html(t, summaryOf(`"><script>alert(1)</script>`, "b", 10))
	if found := regexp.MustCompile(`<script|src=|https?:|url\(|@import|ZgotmplZ|NaN`).FindString(page); found != "" {
		t.Errorf("the page holds %s", found)
	}
	if !strings.Contains(page, "&lt;script&gt;alert(1)") {
		t.Error("the name is missing")
	}
}

func TestChartsPutMarksWhereTheirValuesAre(t *testing.T) {
	s := summaryOf("a", "b", 50)
	early := tournament.Meeting{Games: 50, Share: 0.5, Low: 0.4, High: 0.6}
	s.Sequential = &tournament.Test{Meeting: s.HeadToHead[0], Course: []tournament.Meeting{early, s.HeadToHead[0]}}
	page := html(t, s)
	for _, want := range []string{
		`<b style="left:0%">1300</b>`, `<b style="left:100%">1700</b>`,
		`<i class="interval" style="left:62.5%;width:25%"></i><i class="dot" style="left:75%">`,
		`<polyline points="50,50.00 100,24.50 "/>`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestTheConclusionClaimsNoMoreThanIsKnown(t *testing.T) {
	test := func(verdict rating.Verdict) tournament.Summary {
		s := summaryOf("new", "old", 10)
		s.Sequential = &tournament.Test{Verdict: verdict, Terms: rating.Terms{Margin: 0.1, Alpha: 0.01, Beta: 0.2}, Meeting: s.HeadToHead[0]}
		return s
	}
	for want, s := range map[string]tournament.Summary{
		"a is the strongest, 200 points above b.":                                                      summaryOf("a", "b", 99),
		"their intervals overlap: more games might part them.":                                         summaryOf("a", "b", 101),
		"new is better than old, with 99% confidence: it finished ahead in 75.5 of 100 games (75.5%).": test(rating.Better),
		"its true score is below 60%, with 80% confidence.":                                            test(rating.NotBetter),
		"More --games may settle it.":                                                                  test(rating.Undecided),
	} {
		var out strings.Builder
		if Text(&out, s); !strings.HasSuffix(out.String(), want+"\n") {
			t.Errorf("want the ending %q in\n%s", want, &out)
		}
	}
}

func TestReportsSayWhenVersionsOfTheBotsAreMixed(t *testing.T) {
	s := summaryOf("easy", "random", 0.1)
	for _, versions := range [][]int{{2}, {1, 2}} {
		var plain strings.Builder
		s.BotsVersions = versions
		Text(&plain, s)
		for _, report := range []string{plain.String(), html(t, s)} {
			if strings.Contains(report, "mix versions 1 and 2") != (len(versions) > 1) {
				t.Errorf("with versions %v:\n%s", versions, report)
			}
		}
	}
}
