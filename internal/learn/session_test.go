package learn

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

const opening = `{"do":"open","layout":1,"count":2,"threads":2,"map":"random:9","opponents":["random"]}`

// converse returns the reply to each request.
func converse(t testing.TB, requests ...string) (replies []reply) {
	var out bytes.Buffer
	if err := Serve(t.Context(), strings.NewReader(strings.Join(requests, "\n")+"\n"), &out); err != nil {
		t.Fatal(err)
	}
	_, answers, _ := strings.Cut(out.String(), "\n")
	for line := range strings.Lines(answers) {
		var r reply
		if err := json.Unmarshal([]byte(line), &r); err != nil && line != "\n" {
			t.Fatal(err)
		}
		replies = append(replies, r)
	}
	return replies
}

func TestRefusalsSayWhyAndTheSessionGoesOn(t *testing.T) {
	with := func(old, new string) string { return strings.Replace(opening, old, new, 1) }
	script := [][2]string{
		{"", "cannot be read"},
		{`{"do":"reset","games":[0]}`, "no games are open"},
		{with(`"layout":1`, `"layout":2`), "no layout 2"},
		{with(`"count":2`, `"count":0`), "num_envs must be"},
		{with(`"threads":2`, `"threads":0`), "threads must be"},
		{with(`"count":2`, `"count":2,"seat":2`), "seat must be from 0 to 1"},
		{with(`"count":2`, `"count":2,"rules":{"fogg":"on"}`), `"fog"`},
		{with(`"count":2`, `"count":2,"rules":{"teams":"2"}`), "needs 4, 6 or 8 players"},
		{with(`"random"]`, `"human"]`), "a human cannot"},
		{strings.Replace(with(`"random"]`, `"exec:true"]`), `"count":2`, `"count":300`, 1), "the most is 256"},
		{strings.Replace(with("random:9", "random:900"), `"count":2`, `"count":65536`, 1), "lower num_envs"},
		{opening, ""},
		{`{"do":"reset","games":[0]}`, ""},
		{"", "reset first"},
		{`{"do":"state","games":[1]}`, "reset first"},
		{`{"do":"advise","games":[0],"strategy":"easy"}`, "reset first"},
		{`{"do":"reset","games":[2]}`, "no game 2"},
		{`{"do":"reset","games":[1]}`, ""},
		{`{"do":"advise","games":[0],"strategy":"exec:true"}`, "unknown built-in strategy"},
		{`{"do":"advise","games":[0],"strategy":"human"}`, "unknown built-in strategy"},
		{`{"do":"advise","games":[0],"strategy":"Expert:effort=1"}`, ""},
		{`{"do":"observe","games":[0],"seat":-1}`, "seat must be"},
		{`{"do":"teleport","games":[0]}`, "upgrade"},
		{"", ""},
	}
	var requests []string
	for _, step := range script {
		requests = append(requests, step[0])
	}
	replies := converse(t, requests...)
	for i, step := range script {
		if got := replies[i].Error; !strings.Contains(got, step[1]) || step[1] == "" && got != "" {
			t.Errorf("%s: got %q, want %q", step[0], got, step[1])
		}
	}
}

func TestClosingLeavesNoFile(t *testing.T) {
	replies := converse(t, opening, `{"do":"close"}`, `{"do":"echo"}`)
	if _, err := os.Stat(replies[0].File); len(replies) != 1 || replies[0].File == "" || !os.IsNotExist(err) {
		t.Errorf("%d replies, and for the file %q: %v", len(replies), replies[0].File, err)
	}
}

func FuzzRequests(f *testing.F) {
	for _, do := range []string{"reset", "restore", "advise", "state", "sample", "observe", "record", "echo"} {
		f.Add(`{"do":"` + do + `","games":[1],"seeds":["1"],"seat":1,"strategy":"random","state":"e30K"}`)
	}
	f.Fuzz(func(t *testing.T, request string) {
		if strings.ContainsAny(request, "\n\\") || strings.Contains(request, "play") || strings.Contains(request, "close") {
			return
		}
		if replies := converse(t, opening, `{"do":"reset","games":[0,1]}`, request, ""); len(replies) != 4 || replies[3].Error != "" {
			t.Errorf("the session does not go on: %+v", replies)
		}
	})
}
