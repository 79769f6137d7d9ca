package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"
	"sync"

	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

var (
	//go:embed report.html
	pageSource string
	//go:embed report.css
	pageStyle string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"style":     func() template.CSS { return template.CSS(pageStyle) },
		"number":    text.Number,
		"games":     games,
		"percent":   percent,
		"whole":     func(p float64) string { return text.PercentRounded(p, 0) },
		"points":    points,
		"halves":    halves,
		"decided":   decided,
		"finishers": finishersOf,
		"ending":    endingOf,
		"record":    recordName,
		"tint":      func(m *tournament.Meeting) int { return int(math.Round(130 * math.Abs(m.Share-0.5))) },
	}).Parse(pageSource))
})

// page is what report.html shows.
type page struct {
	tournament.Summary
	Setting, Conclusion, Unfinished, Mixture string

	Recorded bool
	Overall  panel
	Grid     [][]*tournament.Meeting
	Sections []pageSection
	Course   *course
}

type pageSection struct {
	Title  string
	Panels []panel
}

// panel is a chart of ratings and wins, with a row for each player.
type panel struct {
	tournament.Standings
	Rows  []panelRow
	Ticks []tick
}

type panelRow struct {
	tournament.Standing
	Hue          int
	Points, Wins mark
}

// mark is an estimate's place in a chart, in percent of the chart's width.
type mark struct{ At, From, Width float64 }

type tick struct {
	At    float64
	Label string
}

// axis is a range of values that begins and ends on a multiple of step.
type axis struct{ low, high, step float64 }

func newAxis(low, high float64, mostSteps float64) axis {
	for unit := math.Pow10(int(math.Floor(math.Log10(max(high-low, 1) / mostSteps)))); ; unit *= 10 {
		for _, step := range []float64{unit, 2 * unit, 5 * unit} {
			if a := (axis{math.Floor(low/step) * step, (math.Floor(high/step) + 1) * step, step}); a.high-a.low <= mostSteps*step {
				return a
			}
		}
	}
}

func (a axis) at(value float64) float64 { return math.Round(1e4*(value-a.low)/(a.high-a.low)) / 100 }

func (a axis) mark(value, low, high float64) mark {
	return mark{a.at(value), a.at(low), a.at(a.low + high - low)}
}

func (a axis) ticks() (ticks []tick) {
	for value := a.low; value < a.high+a.step/2; value += a.step {
		ticks = append(ticks, tick{a.at(value), fmt.Sprintf("%.7g", value)})
	}
	return ticks
}

// panels charts the parts on one axis, so that they can be compared by eye.
func panels(overall tournament.Standings, parts []tournament.Standings, mostSteps float64) []panel {
	low, high := math.Inf(1), math.Inf(-1)
	for _, part := range parts {
		for _, p := range part.Players {
			if p.Games > 0 {
				low, high = min(low, p.RatingLow), max(high, p.RatingHigh)
			}
		}
	}
	order := map[string]int{}
	for i, p := range overall.Ranked() {
		order[p.Name] = i
	}
	ratings, shares := newAxis(low, high, mostSteps), axis{0, 1, 1}
	list := make([]panel, len(parts))
	for i, part := range parts {
		list[i] = panel{part, make([]panelRow, len(part.Players)), ratings.ticks()}
		for _, p := range part.Players {
			const firstHue, goldenAngle = 255, 137
			list[i].Rows[order[p.Name]] = panelRow{p, (firstHue + goldenAngle*order[p.Name]) % 360,
				ratings.mark(p.Rating, p.RatingLow, p.RatingHigh), shares.mark(p.Share, p.Low, p.High)}
		}
	}
	return list
}

// course is the chart of a sequential test, in a box of 100 by 100.
type course struct {
	Line, Band string // SVG points
	Ticks      []tick
}

func courseOf(t *tournament.Test) *course {
	if t == nil || len(t.Course) < 2 {
		return nil
	}
	across := axis{0, float64(t.Games), max(1, newAxis(0, float64(t.Games), 8).step)}
	point := func(m tournament.Meeting, share float64) string {
		return fmt.Sprintf("%g,%.2f ", across.at(float64(m.Games)), 100*(1-share))
	}
	var line, band strings.Builder
	for _, m := range t.Course {
		line.WriteString(point(m, m.Share))
		band.WriteString(point(m, m.High))
	}
	for i := len(t.Course) - 1; i >= 0; i-- {
		band.WriteString(point(t.Course[i], t.Course[i].Low))
	}
	return &course{line.String(), band.String(), across.ticks()[:t.Games/int(across.step)+1]}
}

// HTML writes the summary as a page that needs no other file and runs no script.
func HTML(w io.Writer, s tournament.Summary) error {
	p := page{
		Summary: s, Setting: setting(s), Conclusion: conclusion(s), Unfinished: unfinished(s.Standings),
		Mixture: Mixture(s.BotsVersions, s.Edited), Recorded: recordsOf(s.List) != "",
		Overall: panels(s.Standings, []tournament.Standings{s.Standings}, 7)[0], Grid: grid(s), Course: courseOf(s.Sequential),
	}
	for _, sec := range sections(s) {
		p.Sections = append(p.Sections, pageSection{sec.Title, panels(s.Standings, sec.Parts, 5)})
	}
	return pageTemplate().Execute(w, p)
}
