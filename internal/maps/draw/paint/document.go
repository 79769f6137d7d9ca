package paint

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// node is an element or, without a name, the text between elements.
type node struct {
	name, text string
	attributes map[string]string
	children   []*node
}

func (n *node) number(attribute string) float64 { return first(n.attributes[attribute]) }

func first(list string) float64 { return append(numbers(list), 0)[0] }

// document is an SVG, and what has gone wrong in painting it.
type document struct {
	root    *node
	byID    map[string]*node
	err     error
	missing []rune
}

func parse(svg []byte) (*document, error) {
	d := &document{byID: map[string]*node{}}
	open := []*node{{}}
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if err == io.EOF && len(open[0].children) > 0 {
			d.root = open[0].children[0]
			return d, nil
		} else if err != nil {
			return nil, err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			n := &node{name: token.Name.Local, attributes: map[string]string{}}
			for _, a := range token.Attr {
				n.attributes[a.Name.Local] = a.Value
			}
			d.byID[n.attributes["id"]], parent.children, open = n, append(parent.children, n), append(open, n)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if parent.name == "text" || parent.name == "tspan" {
				parent.children = append(parent.children, &node{text: string(token)})
			}
		}
	}
}

// note keeps the first error, and reports whether err is one.
func (d *document) note(err error) bool {
	if d.err == nil {
		d.err = err
	}
	return err != nil
}

// referred returns the element that "url(#id)" or "#id" names, or nil.
func (d *document) referred(reference string) *node {
	if id := strings.Trim(strings.TrimPrefix(reference, "url"), "(#)"); id != "" {
		return d.byID[id]
	}
	return nil
}

// style is what an element has from those around it.
type style struct {
	toPixels   matrix
	opacity    float64
	properties map[string]string
}

var (
	inherited = map[string]string{
		"fill": "#000", "fill-opacity": "1", "fill-rule": "nonzero", "paint-order": "",
		"stroke": "none", "stroke-opacity": "1", "stroke-width": "1", "stroke-dasharray": "",
		"font-size": "16", "font-weight": "400", "letter-spacing": "0", "text-anchor": "start",
	}
	// local attributes are read by their own element, or change nothing in a still picture with one face and round lines.
	local = strings.Fields("id d x y cx cy r rx width height href viewBox marker-start marker-end preserveAspectRatio " +
		"xmlns role pointer-events font-family stroke-linejoin stroke-linecap")
)

func plain(toPixels matrix) style { return style{toPixels, 1, inherited} }

func (s style) get(property string) string     { return s.properties[property] }
func (s style) number(property string) float64 { return first(s.properties[property]) }

// styled adds an element's own attributes to a style.
func (d *document) styled(n *node, s style) style {
	s.properties = maps.Clone(s.properties)
	for key, value := range n.attributes {
		switch _, inherits := inherited[key]; {
		case inherits:
			s.properties[key] = value
		case key == "opacity":
			s.opacity *= first(value)
		case key == "transform":
			m, err := parseTransform(value)
			d.note(err)
			s.toPixels = s.toPixels.within(m)
		case !slices.Contains(local, key):
			d.note(fmt.Errorf("the attribute %s is not known", key))
		}
	}
	return s
}

var errNoSize = errors.New("the picture has no size")
