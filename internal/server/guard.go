package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/limit"
	"github.com/sortie/sortie/internal/text"
)

// Limits on each address, besides [Config.Rate].
const (
	burstSeconds       = 5
	additionsPerSecond = 0.1
	additionsBurst     = 200
	costlyRequests     = 20 // what one costly request counts as
	maxStreamsEach     = 200
	lettersPerHour     = 20
	reviewsBurst       = 30
	maxTransfersEach   = 4
)

const contentPolicy = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// guard sets the protective headers, and refuses what another site's page may have sent.
func (s *Server) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		switch {
		case !s.knowsHost(r.Host):
			s.refuse(w, r, apierror.Forbidden.Because("this server does not go by the name %s; behind a proxy or a tunnel, start it with --public-url", text.Quote(r.Host)))
		case origins.Check(r) != nil && !s.isPublicOrigin(r.Header.Get("Origin")):
			s.refuse(w, r, apierror.Forbidden.Because("a page of another site may not change anything here; if this is the server's own page, behind a proxy or a tunnel, start the server with --public-url and the page's address"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knowsHost stops a site from reaching a loopback server by pointing its own name at it.
func (s *Server) knowsHost(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	if !s.config.Loopback || name == "localhost" || strings.HasSuffix(name, ".localhost") || net.ParseIP(name) != nil {
		return true
	}
	return s.config.PublicURL != nil && strings.EqualFold(name, s.config.PublicURL.Hostname())
}

// isPublicOrigin lets the page through a proxy that rewrites the Host header.
func (s *Server) isPublicOrigin(origin string) bool {
	public := s.config.PublicURL
	return public != nil && strings.EqualFold(origin, public.Scheme+"://"+public.Host)
}

// belowPublicPath answers below the public URL's path too, since some proxies pass it on and some take it off.
func (s *Server) belowPublicPath(next http.Handler) http.Handler {
	if s.config.PublicURL == nil || len(s.config.PublicURL.Path) <= 1 {
		return next
	}
	prefix := strings.TrimSuffix(s.config.PublicURL.Path, "/")
	stripped := http.StripPrefix(prefix, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == prefix: // the page's links are relative, and need the slash
			http.Redirect(w, r, prefix+"/", http.StatusTemporaryRedirect)
		case strings.HasPrefix(r.URL.Path, prefix+"/"):
			stripped.ServeHTTP(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// client returns the address that limits are counted by; for IPv6, its network.
// Only a nearby proxy is believed about whom it speaks for.
func (s *Server) client(r *http.Request) string {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil {
		return r.RemoteAddr
	}
	address := peer.Addr().Unmap()
	if s.config.PublicURL != nil && (address.IsLoopback() || address.IsPrivate()) {
		chain := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if last, err := netip.ParseAddr(strings.TrimSpace(chain[strings.LastIndex(chain, ",")+1:])); err == nil {
			address = last.Unmap()
		}
	}
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// charge takes a request's cost from its address's allowance.
func (s *Server) charge(r *http.Request, weight weight) error {
	cost := 1
	if weight >= costly {
		cost = costlyRequests
	}
	if !s.requests.Allow(s.client(r), cost) {
		return apierror.TooMany.Because("too many requests: the limit is %s a second from one address", text.Number(s.config.Rate))
	}
	return nil
}

// holding lets a request through if one of the places is free, and keeps it until the request ends.
func (s *Server) holding(places *limit.Places, what string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		client := s.client(r)
		if !places.Take(client) {
			s.refuse(w, r, apierror.TooMany.Because("too many %s: the limit is %d, and %d from one address", what, places.Most, places.MostEach))
			return
		}
		defer places.Leave(client)
		next.ServeHTTP(w, r)
	})
}

// chargeAddition is charge for a request that takes up room on the disk for good.
func (s *Server) chargeAddition(r *http.Request) error {
	if !s.additions.Allow(s.client(r), 1) {
		return apierror.TooMany.Because("too many new games and maps: one address may add %d, and then one every %.0f seconds", additionsBurst, 1/additionsPerSecond)
	}
	return nil
}

// chargeLetter is charge for a request that has mail sent to an address of the client's choice.
func (s *Server) chargeLetter(r *http.Request) error {
	if !s.letters.Allow(s.client(r), 1) {
		return apierror.TooMany.Because("too much mail has been asked for: the limit is %d an hour from one address", lettersPerHour)
	}
	return nil
}
