package jsonl

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func describe(in io.Reader) string {
	var parts []string
	for line, err := range Lines(in, 16) {
		kind := "whole"
		switch {
		case err != nil:
			parts = append(parts, err.Error())
			continue
		case line.Blank():
			kind = "blank"
		case line.Torn():
			kind = "torn"
		case !line.Terminated():
			kind = "unterminated"
		}
		parts = append(parts, fmt.Sprintf("%d %s to %d", line.Number, kind, line.End))
	}
	return strings.Join(parts, ", ")
}

func TestOnlyALastLineThatIsCutShortIsTorn(t *testing.T) {
	for content, want := range map[string]string{
		"":                               "",
		"{}\r\n \n{}\n":                  "1 whole to 4, 2 blank to 6, 3 whole to 9",
		"{}\n{}":                         "1 whole to 3, 2 unterminated to 5",
		"{\n{\"a\"":                      "1 whole to 2, 2 torn to 6",
		"\ufeff{}":                       "1 unterminated to 5",
		"{}\n" + strings.Repeat("1", 20): "1 whole to 3, line 2: a line may have at most 16 bytes",
	} {
		if got := describe(strings.NewReader(content)); got != want {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
}

func TestAFailedReadIsNotTakenForATornLine(t *testing.T) {
	in := io.MultiReader(strings.NewReader("{}\n{\"a"), iotest.ErrReader(errors.New("bad disk")))
	if got := describe(in); got != "1 whole to 3, bad disk" {
		t.Error(got)
	}
}
