package board

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/internal/text"
)

const (
	maxListed      = 1000 // faults, and likewise warnings
	maxSuggestions = 50   // each one is a search through every name
)

// report gathers the problems of one file.
type report struct {
	path             string
	faults, warnings problems
	consequences     problems // faults that may only follow from other problems
	suggestions      int
}

type problems struct {
	listed   []problem
	unlisted int
}

type problem struct {
	line    int // 0 for the file as a whole
	message string
	loss    loss
}

// loss is what a warning says is left out of the map. Faults may follow from it.
type loss int

const (
	lostNothing loss = iota
	lostBorder
	lostSection
)

func (p *problems) add(line int, lost loss, format string, args []any) {
	if len(p.listed) == maxListed {
		p.unlisted++
		return
	}
	p.listed = append(p.listed, problem{line, fmt.Sprintf(format, args...), lost})
}

// lines words the problems in the order of the file.
func (p *problems) lines(path, prefix string) []string {
	slices.SortStableFunc(p.listed, func(a, b problem) int { return cmp.Compare(a.line, b.line) })
	var lines []string
	for _, each := range p.listed {
		place := path
		if each.line > 0 {
			place = fmt.Sprintf("%s:%d", path, each.line)
		}
		lines = append(lines, text.Safe(place+": "+prefix+each.message))
	}
	if p.unlisted > 0 {
		lines = append(lines, text.Safe(fmt.Sprintf("%s: %sand %s more", path, prefix, text.Number(p.unlisted))))
	}
	return lines
}

func (r *report) fault(line int, format string, args ...any) {
	r.faults.add(line, lostNothing, format, args)
}

func (r *report) warn(line int, format string, args ...any) {
	r.warnings.add(line, lostNothing, format, args)
}

// drop warns of a border that is left out.
func (r *report) drop(line int, format string, args ...any) {
	r.warnings.add(line, lostBorder, format, args)
}

func (r *report) consequence(line int, format string, args ...any) {
	r.consequences.add(line, lostNothing, format, args)
}

// suggest returns the end of a message that offers the name nearest to typed, if any is near.
func (r *report) suggest(typed string, names []string) string {
	if r.suggestions++; r.suggestions > maxSuggestions || len(typed) > maxName {
		return ""
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return len(name) > 2*maxName })
	if near := text.Nearest(typed, names); near != "" {
		return fmt.Sprintf("; did you mean %s?", text.Quote(near))
	}
	return ""
}

// warnOfSections warns of each heading that the format does not have.
func (r *report) warnOfSections(doc document, known ...string) {
	for _, s := range doc[1:] {
		if !slices.Contains(known, s.name) {
			r.warnings.add(s.line, lostSection, "the unknown section %s is ignored%s", []any{text.Quote(s.name), r.suggest(s.name, known)})
		}
	}
}

// refusal lists the problems, causes first: sections that were left out, faults, borders
// that were dropped, what may follow from those, and other warnings. It is nil if there is no fault.
func (r *report) refusal() error {
	if len(r.faults.listed)+len(r.consequences.listed) == 0 {
		return nil
	}
	warnings := [...]problems{lostNothing: {unlisted: r.warnings.unlisted}, lostBorder: {}, lostSection: {}}
	for _, p := range r.warnings.listed {
		warnings[p.loss].listed = append(warnings[p.loss].listed, p)
	}
	warned := func(l loss) []string { return warnings[l].lines(r.path, "warning: ") }
	var all []error
	for _, line := range slices.Concat(warned(lostSection), r.faults.lines(r.path, ""), warned(lostBorder), r.consequences.lines(r.path, ""), warned(lostNothing)) {
		all = append(all, errors.New(line))
	}
	return errors.Join(all...)
}
