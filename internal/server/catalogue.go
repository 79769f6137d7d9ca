package server

import (
	"bytes"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/netip"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/atlas"
	"github.com/sortie/sortie/internal/server/match"
	"github.com/sortie/sortie/internal/table/roster"
)

func (s *Server) catalogue(r *http.Request) (any, error) {
	var strategies, options []object
	for _, entry := range roster.Catalogue() {
		parameters := []object{}
		for _, p := range entry.Parameters {
			if p.Name == "effort" {
				p.Most = match.MaxEffort
			}
			parameters = append(parameters, object{"name": p.Name, "help": p.Help, "default": p.Default, "least": p.Least, "most": p.Most, "whole": p.Whole})
		}
		strategies = append(strategies, object{"name": entry.Name, "help": entry.Help, "parameters": parameters})
	}
	for _, o := range game.Options() {
		options = append(options, object{"name": o.Name, "help": o.Help, "values": append([]string{}, o.Values...)})
	}
	catalogue := object{
		"strategies": strategies, "options": options, "maps": s.atlas.Listings, "palette": draw.Colours(),
		"loopback": s.config.Loopback && s.config.PublicURL == nil,
		"limits": object{
			"name": match.MaxName, "chat": match.MaxChat, "upload": maxUpload, "territories": atlas.MaxTerritories,
			"least_seconds": match.LeastSeconds, "most_seconds": match.MostSeconds,
		},
	}
	// An address on the host's own network is for the host alone to give out.
	if peer, _ := netip.ParseAddrPort(r.RemoteAddr); s.config.Address != "" && (s.config.PublicURL != nil || peer.Addr().IsLoopback()) {
		catalogue["address"] = s.config.Address
	}
	return catalogue, nil
}

func (s *Server) getMap(r *http.Request) (any, error) {
	b, err := s.atlas.Board(r.Context(), r.PathValue("map"))
	if err != nil {
		return nil, err
	}
	return document{data: b.JSON, lasting: b.ID == r.PathValue("map")}, nil
}

func (s *Server) uploadMap(r *http.Request) (any, error) {
	if err := s.chargeAddition(r); err != nil {
		return nil, err
	}
	files, err := readFiles(r)
	if err != nil {
		return nil, err
	}
	b, err := s.atlas.Upload(r.Context(), files)
	if err != nil {
		return nil, err
	}
	return document{data: b.JSON}, nil
}

// readFiles reads a form's files, by name, into memory.
func readFiles(r *http.Request) (map[string][]byte, error) {
	const most = 16
	kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if kind != "multipart/form-data" {
		return nil, apierror.BadRequest.Because("a map's files must come as multipart/form-data")
	}
	body, err := readBody(r, maxUpload)
	if err != nil {
		return nil, err
	}
	form, files := multipart.NewReader(bytes.NewReader(body), parameters["boundary"]), map[string][]byte{}
	for {
		part, err := form.NextPart()
		if err == io.EOF {
			return files, nil
		}
		if err == nil && part.FileName() != "" {
			files[part.FileName()], err = io.ReadAll(part)
		}
		if err != nil {
			return nil, apierror.BadRequest.Because("the upload is malformed: %v", err)
		}
		if len(files) > most {
			return nil, apierror.BadRequest.Because("an upload holds at most %d files", most)
		}
	}
}
