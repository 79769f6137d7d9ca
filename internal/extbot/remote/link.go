// Package remote plays a seat on a server, through its HTTP API, with a strategy on this machine.
package remote

import (
	"errors"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// Link is a link that a server's page has given out. It has a secret or an invitation.
type Link struct {
	Server               string // ends in a slash
	Game, Secret, Invite string
}

var linkPart = regexp.MustCompile(`^[!-~]+$`)

// withoutPunctuation drops what a sentence, a bracket or a quotation mark has left on the end of a link, as the page does.
func withoutPunctuation(part string) string {
	return strings.TrimRightFunc(part, func(r rune) bool { return isForeign(r) || strings.ContainsRune(`.,;:!?)]}>'"*`, r) })
}

// isForeign reports a character that no link holds, such as a curly quotation mark.
func isForeign(r rune) bool { return r <= ' ' || r > '~' }

// ParseLink reads a seat's link or an invitation. Its errors never repeat the link, which is a secret.
func ParseLink(typed string) (Link, error) {
	const advice = `a seat's link looks like http://HOST/#/seat/GAME/SECRET, and an invitation like http://HOST/#/join/GAME/CODE`
	typed = strings.TrimLeft(typed, " \t\r\n<([\"'“‘«„")
	typed = strings.Replace(strings.TrimRight(typed, " \t\r\n>\"'"), "/%23/", "/#/", 1)
	if !strings.Contains(typed, "://") {
		typed = "http://" + typed
	}
	u, err := url.Parse(typed)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return Link{}, errors.New("that is no link: " + advice)
	}
	parts := strings.Split(strings.Trim(u.Fragment, "/"), "/")
	if end := &parts[len(parts)-1]; strings.ContainsFunc(*end, isForeign) {
		*end = withoutPunctuation(*end)
	}
	server := url.URL{Scheme: u.Scheme, User: u.User, Host: u.Host, Path: strings.TrimSuffix(strings.TrimSuffix(u.Path, "index.html"), "/") + "/"}
	link, last := Link{Server: server.String()}, parts[len(parts)-1]
	switch kind := parts[0] + strconv.Itoa(len(parts)); {
	case parts[0] == "game":
		return Link{}, errors.New("that link only shows the game, and opens no seat: " + advice)
	case !linkPart.MatchString(strings.Join(parts, "/")) || last == "" || len(parts) > 1 && parts[1] == "":
	case kind == "seat3":
		link.Game, link.Secret = parts[1], last
	case kind == "join3", kind == "claim4":
		link.Game, link.Invite = parts[1], withoutPunctuation(last) // a secret, unlike this, may end in any character
	}
	if link.Secret == "" && link.Invite == "" {
		return Link{}, errors.New("that link names no seat; copy the whole of it: " + advice)
	}
	return link, nil
}

// seatLink returns the link of the seat that the secret opens.
func (l Link) seatLink() string { return l.Server + "#/seat/" + l.Game + "/" + l.Secret }

func (l Link) route(below string) string { return "games/" + url.PathEscape(l.Game) + below }
