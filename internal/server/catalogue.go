package server

import (
	"net/http"
	"net/netip"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/table/roster"
)

func (s *Server) catalogue(r *http.Request) (any, error) {
	var strategies, options []object
	for _, entry := range roster.Catalogue() {
		parameters := []object{}
		for _, p := range entry.Parameters {
			if p.Name == roster.Effort {
				p.Most = hosted.MaxEffort
			}
			parameters = append(parameters, object{"name": p.Name, "help": p.Help, "default": p.Default, "least": p.Least, "most": p.Most, "whole": p.Whole})
		}
		strategies = append(strategies, object{"name": entry.Name, "help": entry.Help, "parameters": parameters})
	}
	for _, p := range s.config.Programs {
		strategies = append(strategies, object{"name": p.Name, "help": "a program that this server's host offers", "parameters": []object{}, "program": true})
	}
	for _, o := range game.Options() {
		options = append(options, object{"name": o.Name, "help": o.Help, "values": append([]string{}, o.Values...)})
	}
	catalogue := object{
		"strategies": strategies, "options": options, "maps": s.boards.Listings, "palette": draw.Colours(), "colours": hosted.ColourNames,
		"push_key": s.notices.Pusher.PublicKey, "mail": s.config.Mailer != nil,
		"loopback": s.config.Loopback && s.config.PublicURL == nil,
		"limits": object{
			"name": hosted.MaxName, "chat": hosted.MaxChat, "upload": maxUpload, "territories": boards.MaxTerritories,
			"least_players": hosted.LeastPlayers, "least_seconds": hosted.LeastSeconds, "most_seconds": hosted.MostSeconds,
		},
	}
	if s.league != nil {
		catalogue["league"] = true
	}
	if s.config.Expiry > 0 {
		catalogue["expire_days"] = int(s.config.Expiry.Hours() / 24)
	}
	// An address on the host's own network is for the host alone to give out.
	if peer, _ := netip.ParseAddrPort(r.RemoteAddr); s.config.Address != "" && (s.config.PublicURL != nil || peer.Addr().IsLoopback()) {
		catalogue["address"] = s.config.Address
	}
	return catalogue, nil
}
