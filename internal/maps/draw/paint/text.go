package paint

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/sortie/sortie/internal/maps/draw/plane"
)

var (
	regular = sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(goregular.TTF) })
	bold    = sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(gobold.TTF) })
)

// em is the size at which glyphs are read, to be scaled afterwards.
const em = 1024

// span is a run of letters in one style.
type span struct {
	words string
	style style
}

func (p *painter) spans(n *node, s style) (spans []span) {
	for _, child := range n.children {
		switch child.name {
		case "":
			spans = append(spans, span{child.text, s})
		case "tspan":
			spans = append(spans, p.spans(child, p.styled(child, s))...)
		}
	}
	return spans
}

func (p *painter) text(n *node, s style) {
	spans, width := p.spans(n, s), 0.0
	for _, span := range spans {
		width += p.letter(span, plane.Point{}, nil)
	}
	at := plane.Pt(n.number("x")-width*map[string]float64{"middle": 0.5, "end": 1}[s.get("text-anchor")], n.number("y"))
	for _, span := range spans {
		shape := &outline{toPixels: s.toPixels}
		at.X += p.letter(span, at, shape)
		p.shape(shape, span.style, false)
	}
}

// letter returns a span's width, and adds its outlines to shape unless that is nil.
func (p *painter) letter(s span, at plane.Point, shape *outline) (width float64) {
	load := regular
	if s.style.number("font-weight") >= 600 || s.style.get("font-weight") == "bold" {
		load = bold
	}
	face, err := load()
	if p.note(err) {
		return 0
	}
	var buffer sfnt.Buffer
	scale := s.style.number("font-size") / em / 64
	for _, r := range norm.NFC.String(strings.ReplaceAll(s.words, "\n", " ")) {
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			continue
		}
		glyph := p.glyph(face, r)
		if shape != nil {
			segments, err := face.LoadGlyph(&buffer, glyph, fixed.I(em), nil)
			p.note(err)
			addGlyph(shape, segments, plane.Pt(at.X+width, at.Y), scale)
		}
		advance, err := face.GlyphAdvance(&buffer, glyph, fixed.I(em), font.HintingNone)
		p.note(err)
		width += float64(advance)*scale + s.style.number("letter-spacing")
	}
	return width
}

// glyph finds a letter, if need be without its accents.
func (p *painter) glyph(face *sfnt.Font, r rune) sfnt.GlyphIndex {
	for _, form := range []rune{r, []rune(norm.NFKD.String(string(r)))[0]} {
		if glyph, _ := face.GlyphIndex(nil, form); glyph != 0 {
			return glyph
		}
	}
	if !slices.Contains(p.missing, r) {
		p.missing = append(p.missing, r)
	}
	return 0
}

func addGlyph(shape *outline, segments sfnt.Segments, origin plane.Point, scale float64) {
	var pen plane.Point
	for _, segment := range segments {
		var to [3]plane.Point
		for i, arg := range segment.Args {
			to[i] = origin.Plus(plane.Pt(float64(arg.X), float64(arg.Y)).Times(scale))
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			shape.move(to[0])
			pen = to[0]
		case sfnt.SegmentOpLineTo:
			shape.line(to[0])
			pen = to[0]
		case sfnt.SegmentOpQuadTo:
			shape.bezier(pen, to[0], to[1])
			pen = to[1]
		case sfnt.SegmentOpCubeTo:
			shape.bezier(pen, to[0], to[1], to[2])
			pen = to[2]
		}
	}
}
