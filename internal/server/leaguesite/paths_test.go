package leaguesite

import "testing"

func TestOfAPathOnlyTheLastNameIsLeft(t *testing.T) {
	for text, want := range map[string]string{
		`  File "/usr/lib/python3.11/json/decoder.py", line 337`:      `  File "…/decoder.py", line 337`,
		`  File "/mnt/worker 2/the class/ann/bot.py", line 3`:         `  File "…/bot.py", line 3`,
		`    at place (/mnt/a b/ann/bot.js:12:3)`:                     `    at place (…/bot.js:12:3)`,
		`    at file:///opt/ann/bot.mjs:12`:                           `    at …/bot.mjs:12`,
		"\t/usr/local/go/src/runtime/panic.go:115 +0x1d":              "\t…/panic.go:115 +0x1d",
		`File "C:\Users\Ms Lee\class\bot.py", line 1`:                 `File "…/bot.py", line 1`,
		`no such file: 'D:\\class\\ann\\book.txt'`:                    `no such file: '…/book.txt'`,
		`in /srv/our class/ann and ~/.pyenv/versions/lib.py`:          `in …/ann and …/lib.py`,
		`PATH=/opt/teacher/bin:/usr/bin`:                              `PATH=…/bin:…/bin`,
		`odds 3/4/5, attack/defend, (a + b)/2/c, 7 / 2, data/x/y.txt`: `odds 3/4/5, attack/defend, (a + b)/2/c, 7 / 2, data/x/y.txt`,
	} {
		if got := withoutPaths(text, "/srv/our class"); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
