package mailtext

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// The mails of many programs are cases in package positionfile, which reads their orders.

func hasDigit(line string) bool { return strings.ContainsAny(line, "0123456789") }

const reply = `From: =?iso-8859-1?q?Zo=EB?= <zoe@example.org>
Subject: =?utf-8?b?UnVuZGUgMg==?=
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary=B

--B
Content-Type: text/plain

mine [s]struck[/s]
> theirs
--B
Content-Type: image/png; name=map.png

--B
Content-Type: text/html

<p>after &amp; under</p><p>--</p><p>Zoë</p>
--B
Content-Type: application/pdf
Content-Disposition: attachment; filename*=utf-8''pl%C3%A4ne.pdf

--B
Content-Disposition: attachment; filename=more.txt

attached
--B--
`

func TestEachLineHasItsVoiceAndItsNumberInTheFile(t *testing.T) {
	m, err := Read([]byte(reply), hasDigit)
	if err != nil {
		t.Fatal(err)
	}
	want := [][]Line{
		{{9, "struck", Quoted}, {9, "mine", Own}, {10, "> theirs", Quoted}, {0, "after & under", Own}, {0, "Zoë", Signature}},
		{{25, "attached", Own}},
	}
	if !slices.EqualFunc(m.Texts, want, slices.Equal) {
		t.Errorf("got %v", m.Texts)
	}
	if got := fmt.Sprintln(m.From, m.Subject, m.Pictures, m.Unread); got != "Zoë <zoe@example.org> Runde 2 [map.png] [pläne.pdf]\n" {
		t.Errorf("got %s", got)
	}
}

func TestATextIsNoMailAndEndlessPartsAreRefused(t *testing.T) {
	if _, err := Read([]byte("round: 2\n\nwords"), hasDigit); !errors.Is(err, ErrNoMail) {
		t.Errorf("got %v", err)
	}
	nested := "From: a\n"
	for i := range 2 * deepest {
		nested += fmt.Sprintf("Content-Type: multipart/mixed; boundary=b%02d\n\n--b%02[1]d\n", i)
	}
	if _, err := Read([]byte(nested), hasDigit); !strings.Contains(fmt.Sprint(err), "too many parts") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(reply)
	f.Add("Subject: x\nContent-Type: text/plain; format=flowed; delsp=yes; charset=koi8-r\nContent-Transfer-Encoding: quoted-printable\n\na=20\n> b \n> c\n--=20\nd")
	f.Add("From: a\nContent-Type: text/html\n\n<div class=gmail_quote>On 1 May 2026, b@c.d wrote:<blockquote>e</blockquote><del>f</del></div><pre>Von: g\nGesendet: h</pre>")
	f.Fuzz(func(t *testing.T, content string) {
		m, err := Read([]byte(content), hasDigit)
		if err != nil {
			return
		}
		for _, l := range slices.Concat(m.Texts...) {
			if l.Text == "" || strings.Contains(l.Text, "\n") {
				t.Errorf("%q is no line", l.Text)
			}
			if l.Voice == Own && isMarkedQuote(l.Text) {
				t.Errorf("the quoted %q is taken for the sender's", l.Text)
			}
		}
	})
}
