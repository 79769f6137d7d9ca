package cmdline

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/text"
)

// Easel draws pictures of one map, in the format that a file's name asks for.
type Easel struct {
	cmd      *cobra.Command
	source   *mapsource.Source
	geometry *draw.Geometry
	asPNG    bool
	warned   bool
}

// CheckPictureName refuses the name of a picture that is neither PNG nor, as one without an ending is, SVG.
func CheckPictureName(path string) error {
	if ending := strings.ToLower(filepath.Ext(path)); ending != "" && ending != ".svg" && ending != ".png" {
		return fmt.Errorf("%s: the picture is SVG or PNG, so its name must end in .svg or .png", path)
	}
	return nil
}

// NewEasel works out a map's shapes, for pictures named like path.
func NewEasel(cmd *cobra.Command, source *mapsource.Source, path string) (*Easel, error) {
	geometry, err := UnlessInterrupted(cmd, func() (*draw.Geometry, error) { return draw.ShapesOf(source) })
	if geometry == nil {
		return nil, err
	}
	for _, warning := range draw.ImageWarnings(err) {
		Warnf(cmd, "%s", warning)
	}
	return &Easel{cmd: cmd, source: source, geometry: geometry, asPNG: strings.EqualFold(filepath.Ext(path), ".png")}, nil
}

// Draw returns the picture of the map, with a position on it unless that is nil.
func (e *Easel) Draw(shown *draw.Position) ([]byte, error) {
	svg := draw.SVG(e.source.Map, e.geometry, shown)
	if !e.asPNG {
		return svg, nil
	}
	return UnlessInterrupted(e.cmd, func() ([]byte, error) {
		picture, missing, err := draw.PNG(svg)
		if missing != nil && !e.warned {
			e.warned = true
			Warnf(e.cmd, "a PNG has only Latin, Greek and Cyrillic letters, and shows %s as boxes: an SVG shows them all", text.Quote(string(missing)))
		}
		return picture, err
	})
}
