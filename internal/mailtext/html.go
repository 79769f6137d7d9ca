package mailtext

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	blocks        = strings.Fields("address article blockquote br dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li ol p pre section table tr ul")
	unshown       = strings.Fields("head script style template title")
	quoteClass    = regexp.MustCompile(`(?i)gmail_quote|yahoo_quoted|protonmail_quote|zmail_extra|moz-forward-container|OLK_SRC_BODY_SECTION`)
	outlookMark   = regexp.MustCompile(`(?i)divRplyFwdMsg`)
	leftBar       = regexp.MustCompile(`border-left(-style)?:[^;]*solid`)
	styleRule     = regexp.MustCompile(`([^{}]*)\{([^{}]*)\}`)
	classSelector = regexp.MustCompile(`\.([\w-]+)\s*(,|$)`)
	spaces        = regexp.MustCompile(`[ \t\r\n\f]+`)
)

// page turns HTML into plain text, in which quoted lines begin with ">" and
// struck words stand in [s] and [/s].
type page struct {
	strings.Builder
	midLine  bool
	earlier  bool            // all the rest is an earlier message
	striking map[string]bool // the classes that a style sheet strikes out
}

// setting is what the elements around some text say of it.
type setting struct{ quoted, struck, verbatim bool }

func plainOfHTML(source string) (string, error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return "", err
	}
	p := page{striking: strikingClasses(root)}
	p.add(root, setting{})
	return p.String(), nil
}

func strikingClasses(root *html.Node) map[string]bool {
	classes := map[string]bool{}
	for n := range root.Descendants() {
		if n.Type != html.TextNode || n.Parent.Data != "style" {
			continue
		}
		for _, rule := range styleRule.FindAllStringSubmatch(n.Data, -1) {
			if !strings.Contains(strings.ToLower(rule[2]), "line-through") {
				continue
			}
			for _, selector := range classSelector.FindAllStringSubmatch(rule[1], -1) {
				classes[selector[1]] = true
			}
		}
	}
	return classes
}

func (p *page) add(n *html.Node, s setting) {
	if n.Type == html.TextNode {
		p.write(n.Data, s)
		return
	}
	style := strings.ToLower(spaces.ReplaceAllString(attribute(n, "style"), ""))
	if n.Type == html.CommentNode || slices.Contains(unshown, n.Data) || strings.Contains(style, "display:none") {
		return
	}
	p.earlier = p.earlier || outlookMark.MatchString(attribute(n, "id"))
	quote := isQuote(n, style)
	s.quoted = s.quoted || quote
	s.struck = s.struck || n.Data == "s" || n.Data == "strike" || n.Data == "del" || strings.Contains(style, "line-through") ||
		slices.ContainsFunc(strings.Fields(attribute(n, "class")), func(class string) bool { return p.striking[class] })
	s.verbatim = s.verbatim || n.Data == "pre" || strings.Contains(style, "white-space:pre")
	block := quote || slices.Contains(blocks, n.Data)
	if block {
		p.endLine()
	}
	for child := range n.ChildNodes() {
		p.add(child, s)
	}
	if block {
		p.endLine()
	} else if n.Data == "td" || n.Data == "th" {
		p.write(" ", s)
	}
	if quote {
		p.WriteString("\n") // so that what follows is not taken for its wrapped end
	}
}

func isQuote(n *html.Node, style string) bool {
	if n.Data == "blockquote" {
		// Gmail indents with a blockquote that has no bar beside it.
		return !strings.Contains(style, "border:none") || strings.Contains(style, "border-left") || attribute(n, "type") == "cite"
	}
	name := attribute(n, "class") + " " + attribute(n, "id")
	if !strings.Contains(name, "gmail_quote") {
		barred := (n.Data == "div" || n.Data == "p") && leftBar.MatchString(style) && !strings.Contains(style, "border-right")
		return barred || n.Data == "q" || attribute(n, "type") == "cite" || quoteClass.MatchString(name)
	}
	// In Gmail's, answers may stand between the quoted passages.
	for inner := range n.Descendants() {
		if inner.Type == html.ElementNode && inner.Data == "blockquote" {
			return false
		}
	}
	return true
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func (p *page) write(words string, s setting) {
	if !s.verbatim {
		words = spaces.ReplaceAllString(words, " ")
	}
	for i, line := range strings.Split(words, "\n") {
		if i > 0 {
			p.endLine()
		}
		if !p.midLine && strings.TrimSpace(line) == "" {
			continue
		}
		if !p.midLine && (s.quoted || p.earlier) {
			p.WriteString("> ")
		}
		if s.struck {
			line = "[s]" + line + "[/s]"
		}
		p.WriteString(line)
		p.midLine = true
	}
}

func (p *page) endLine() {
	if p.midLine {
		p.WriteString("\n")
	}
	p.midLine = false
}
