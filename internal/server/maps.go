package server

import (
	"bytes"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/boards"
)

func (s *Server) getMap(r *http.Request) (any, error) {
	b, err := s.boards.Board(r.Context(), r.PathValue("map"))
	if err != nil {
		return nil, err
	}
	return document{data: b.JSON, lasting: b.ID == r.PathValue("map")}, nil
}

func thumbnail(r *http.Request) (any, error) {
	data, err := boards.Thumbnail(r.PathValue("map"))
	return document{data: data, kind: "image/svg+xml", lasting: true}, err
}

func (s *Server) picture(r *http.Request) (any, error) {
	data, err := s.boards.Picture(r.PathValue("id"))
	return document{data: data, kind: http.DetectContentType(data), lasting: true}, err
}

func (s *Server) uploadMap(r *http.Request) (any, error) {
	if err := s.chargeAddition(r); err != nil {
		return nil, err
	}
	files, err := readFiles(r)
	if err != nil {
		return nil, err
	}
	b, err := s.boards.Upload(r.Context(), files, r.URL.Query().Get("map"))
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
