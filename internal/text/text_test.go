package text_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/text"
)

func TestNamesAreFoundExactFirstThenByPrefixThenByWords(t *testing.T) {
	names := []string{"Ural", "Uralia", "Western Australia", "Western Europe", "Eastern United States", "Québec", "Wales", "12", "120"}
	for typed, want := range map[string]string{
		"ural": "Ural", "urali": "Uralia", "w aus": "Western Australia", "EUS": "Eastern United States", "e u": "Eastern United States",
		"quebec": "Québec", "wa": "Wales", "12": "12", " western_EUROPE ": "Western Europe",
		"west":  `territory "west" is ambiguous: it could be Western Australia or Western Europe`,
		"Walse": `did you mean "Wales"?`, "": `unknown territory ""`,
	} {
		i, err := text.NewNames("territory", names).Find(typed)
		if err == nil && names[i] != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %d, %v; want %s", typed, i, err, want)
		}
	}
}

func TestASuggestionIsPlausible(t *testing.T) {
	names := text.NewNames("state", []string{"West Texas", "East Texas", "Western United States"})
	names.Also("West US", 2)
	for typed, want := range map[string]string{"texas": `"West Texas" or "East Texas"?`, "Wets US": `"Western United States"?`, "West Oz": ""} {
		if _, got, _ := strings.Cut(names.Unknown(typed).Error(), "did you mean "); got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	for _, data := range []string{"aé\n", "\ufeffaé\r\n", "a\xe9\r", "\xff\xfea\x00\xe9\x00\n\x00", "\xfe\xff\x00a\x00\xe9\x00\n", "a\x00\xe9\x00\n\x00"} {
		if got := text.Decode([]byte(data)); got != "aé\n" {
			t.Errorf("%q gives %q", data, got)
		}
	}
}

func TestTextIsShownPlainly(t *testing.T) {
	got := fmt.Sprint(text.Safe("a\x1b[2J\u202e\n"), "|", text.Number(-123456), "|", text.Armies(1), "|", text.Armies(1000), "|", text.List([]string{"a", "b", "c"}, "or"))
	if want := "a\ufffd[2J\ufffd\ufffd|-123,456|1 army|1,000 armies|a, b or c"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestMarkedUTF32IsPlainText(t *testing.T) {
	for _, data := range []string{"\xff\xfe\x00\x00\xe9\x00\x00\x00", "\x00\x00\xfe\xff\x00\x00\x00\xe9"} {
		if got, err := text.Decode([]byte(data)), text.CheckPlain([]byte(data)); got != "é" || err != nil {
			t.Errorf("%q reads as %q, %v", data, got, err)
		}
	}
}

func TestShorteningNeverSplitsACharacter(t *testing.T) {
	for s, want := range map[string]string{"abcd": "abcd", "abcde": "abcd…", "abc€": "abc…", "a€b": "a€…", "a\xffb": "a\ufffdb"} {
		if got := text.Shorten(s, 4); got != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
}

func TestATableAlignsItsFiguresRightAndTheRestLeft(t *testing.T) {
	got := strings.Join(text.Table([][]string{{"Québec", "1", "a"}, nil, {"Ural", "1,200", "note"}}, 1), "\n")
	if want := "Québec       1   a\n\nUral     1,200   note"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestANumberTooLargeToHoldIsNotTakenForTheLargest(t *testing.T) {
	if n, err := text.Whole("n", "99999999999999999999", 0, math.MaxInt); err == nil {
		t.Errorf("it was read as %d", n)
	}
}

func TestOnlyAPlausibleNameIsSuggested(t *testing.T) {
	names := []string{"Ann", "Bob", "Cy", "Mary Jo", "Brazil", "Siam", "Siberia", "China", "Ural", "Iceland", "Kamchatka", "Western Europe", "Central America", "--workers"}
	for typed, want := range map[string]string{
		"Brasil": "Brazil", "Kamtschatka": "Kamchatka", "Camchatka": "Kamchatka", "isam": "Siam", "Anne": "Ann", "--wrokers": "--workers",
		"Mary": "Mary Jo", "America": "Central America", "--work": "--workers", "China please": "China",
		"Britain": "", "Spain": "", "Nigeria": "", "Chile": "", "Iran": "", "Poland": "", "Finland": "", "Di": "", "Tom": "", "Dana": "",
		"Eastern Europe": "", "Central Asia": "", "": "", "--": "",
	} {
		if got := text.Nearest(typed, names); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
