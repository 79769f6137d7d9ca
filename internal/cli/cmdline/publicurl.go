package cmdline

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

// plainPath is a path that means the same to every proxy, with a slash at its end.
var plainPath = regexp.MustCompile(`^/([\w~-][\w.~-]*/)*$`)

// ReadPublicURL returns the value of --public-url as browsers write it, with a slash at its end.
func ReadPublicURL(typed string) (*url.URL, error) {
	u, err := url.Parse(typed)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" {
		return nil, fmt.Errorf("--public-url must be like https://risk.example.org or https://example.org/risk, not %s", text.Quote(typed))
	}
	path := strings.TrimSuffix(u.Path, "/") + "/"
	if !plainPath.MatchString(path) || strings.HasPrefix(path, "/api/") || path == "/healthz/" {
		return nil, fmt.Errorf("--public-url cannot have the path %s: use letters, digits and hyphens, and neither /api nor /healthz", text.Quote(u.Path))
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return &url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(u.Host, usualPort), Path: path}, nil
}
