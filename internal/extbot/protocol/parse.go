package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// ErrNotJSON is wrapped by the error for a line that is no JSON object at all.
var ErrNotJSON = errors.New("not a JSON object")

// ParseReply reads a bot's line. Its errors are worded for the bot's author.
func ParseReply(line []byte) (Reply, error) {
	var reply Reply
	err := parse(line, &reply)
	return reply, err
}

// Answers reports whether the reply is to the request of that id.
func (r Reply) Answers(id int) bool {
	n, err := strconv.ParseFloat(string(r.ID), 64) // some languages write 7 as 7.0
	return err == nil && n == float64(id)
}

// Blank reports whether a line holds nothing, and is to be skipped.
func Blank(line []byte) bool { return len(trim(line)) == 0 }

func trim(line []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))) }

// parse fills in as much of message as it can, and words the first problem.
func parse(line []byte, message any) error {
	line = trim(line)
	if !bytes.HasPrefix(line, []byte("{")) {
		return ErrNotJSON
	}
	err := json.Unmarshal(line, message)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return wrongType(wrong)
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); !ok {
		return err
	}
	switch {
	case bytes.HasPrefix(line, []byte("{'")):
		return fmt.Errorf("%w: JSON has double quotes, not single ones", ErrNotJSON)
	case !bytes.HasSuffix(line, []byte("}")):
		return fmt.Errorf("%w: the whole object must be on one line, with nothing after it", ErrNotJSON)
	}
	return fmt.Errorf("%w: %v", ErrNotJSON, err)
}

func wrongType(wrong *json.UnmarshalTypeError) error {
	want := "a whole number"
	switch wrong.Type.Kind() {
	case reflect.String, reflect.Pointer, reflect.Array: // the last two are keys
		want = "a string"
	case reflect.Bool:
		want = "true or false"
	case reflect.Slice:
		want = "a list"
	case reflect.Struct, reflect.Map:
		want = "an object"
	}
	field := strings.TrimPrefix(wrong.Field, "Request.") // the name of an embedded struct
	got, isNumber := strings.CutPrefix(wrong.Value, "number ")
	switch {
	case isNumber && !strings.ContainsAny(got, ".eE"):
		return fmt.Errorf("%q is far out of range: %.30s", field, got)
	case !isNumber:
		got = map[string]string{
			"string": "a string", "number": "a number", "bool": "true or false", "array": "a list", "object": "an object",
		}[got]
	}
	return fmt.Errorf("%q must be %s, not %.30s", field, want, got)
}
