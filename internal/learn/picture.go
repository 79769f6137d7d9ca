package learn

import (
	"fmt"
	"image"
	"slices"

	scale "golang.org/x/image/draw"

	"github.com/sortie/sortie/internal/learn/episode"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/maps/draw/paint"
	"github.com/sortie/sortie/internal/text"
)

// picture draws what the mover sees of a game.
func (b *batch) picture(i int, format string) (r reply, err error) {
	if b.geometry == nil {
		if b.geometry, err = draw.ShapesOf(b.source); err != nil {
			r.Warnings = []string{fmt.Sprintf("%v; the map is drawn without it", err)}
		}
	}
	svg := draw.SVG(b.source.Map, b.geometry, shown(b.episodes[i]))
	switch format {
	case "svg":
		r.Data = svg
		return r, nil
	case "rgb_array":
		r.Data, r.Shape, err = b.frame(svg)
		return r, err
	}
	return r, text.Unknown("format", format, []string{"svg", "rgb_array"})
}

func shown(e *episode.Episode) *draw.Position {
	var players []string
	for _, seat := range e.Seats() {
		if seat.Strategy != episode.Learner {
			seat.Name = seat.Strategy
		}
		players = append(players, seat.Name)
	}
	v := e.View()
	return draw.PositionOf(v, fmt.Sprintf("Round %d, %s", v.Round(), v.Phase()), players)
}

// frame paints a picture as rows of red, green and blue. A legend can gain or lose
// a row, and a video cannot, so every frame has the shape of the first, with even sides.
func (b *batch) frame(svg []byte) (pixels []byte, shape []int, err error) {
	const longestSide = 960
	painted, _, err := paint.Picture(svg)
	if err != nil {
		return nil, nil, err
	}
	if size := painted.Rect.Size(); b.frameSize.Empty() {
		size = size.Mul(longestSide).Div(max(size.X, size.Y))
		b.frameSize = image.Rect(0, 0, max(size.X&^1, 2), max(size.Y&^1, 2))
	}
	fitted := image.NewRGBA(b.frameSize)
	scale.BiLinear.Scale(fitted, fitted.Rect, painted, painted.Rect, scale.Src, nil)
	for pixel := range slices.Chunk(fitted.Pix, 4) {
		pixels = append(pixels, pixel[:3]...)
	}
	return pixels, []int{fitted.Rect.Dy(), fitted.Rect.Dx(), 3}, nil
}
