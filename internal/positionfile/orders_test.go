package positionfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/testing/testenv"
)

// In it Ann has Alaska 9, Ontario 6, Iceland 5 and India 5, and Mary Jo has Japan. All else is Bob's.
var roundTwo = Input{Path: "position.txt", Data: must(os.ReadFile("testdata/orders/position.txt"))}

// meaning tells what Ann's file comes to: her orders, "holds", or "refused: " and why.
func meaning(position Input, orders ...Input) string {
	file, err := Parse(position, orders...)
	if err != nil {
		return "refused: " + err.Error()
	}
	var written []string
	for _, a := range file.Start.Seats[0].Orders {
		written = append(written, file.Notation(a))
	}
	if slices.Contains(file.Resigning, 0) {
		written = append(written, "resign")
	}
	if written == nil {
		return "holds"
	}
	return strings.Join(written, "; ")
}

// checkMeaning takes "both" for the two orders that most cases give, and "refused WORDS" for an error with those words.
func checkMeaning(t *testing.T, name, got, want string) {
	t.Helper()
	want = strings.NewReplacer("both", "3 -> Alaska; 4 Alaska -> Kamchatka", "attack!", "4 Alaska -> Kamchatka").Replace(want)
	words, refused := strings.CutPrefix(want, "refused")
	if got != want && !(refused && strings.HasPrefix(got, "refused") && strings.Contains(got, strings.TrimSpace(words))) {
		t.Errorf("%s\n got %s\nwant %s", name, got, want)
	}
}

func anns(name, content string) Input { return Input{Path: name, Data: []byte(content), Player: "Ann"} }

func TestEveryVectorGivesTheOrdersMeant(t *testing.T) {
	rows := testenv.Table(t, "testdata/orders/meant.tsv")
	if len(rows) == 0 {
		t.Fatal("no vectors")
	}
	for _, row := range rows {
		data := must(os.ReadFile(filepath.Join("testdata/orders", row["file"])))
		checkMeaning(t, row["file"], meaning(roundTwo, anns(row["file"], string(data))), row["Ann's orders"])
	}
}

// typedForms yields the cases of testdata/typed.txt, where ⏎ is a line break.
func typedForms(yield func(typed, want string) bool) {
	want := ""
	for line := range strings.Lines(string(must(os.ReadFile("testdata/typed.txt")))) {
		line = strings.TrimRight(line, "\r\n")
		if heading, ok := strings.CutPrefix(line, "=== "); ok {
			want = heading
		} else if line != "" && want != "" && !yield(strings.ReplaceAll(line, "⏎", "\n"), want) {
			return
		}
	}
}

func TestOrdersAsPeopleTypeThemMeanTheSameInAFileAndInAMail(t *testing.T) {
	for typed, want := range typedForms {
		plain := meaning(roundTwo, anns("ann.txt", typed))
		checkMeaning(t, typed, plain, want)
		if mailed := meaning(roundTwo, anns("ann.eml", "From: ann@example.org\n\nHi Tom,\n\n"+typed+"\n\nCheers,\nAnn\n")); mailed != plain {
			checkMeaning(t, "in a mail: "+typed, mailed, want)
		}
		// The position file takes no chatter, but never reads a line otherwise.
		pasted := meaning(input("position.txt", string(roundTwo.Data)+"[orders Ann]\n"+typed))
		if !strings.HasPrefix(pasted, "refused") && pasted != plain && !strings.Contains(typed, "UK") && !strings.Contains(typed, "#") {
			checkMeaning(t, "in the position file: "+typed, pasted, want)
		}
	}
}

func mails() []txtar.File { return must(txtar.ParseFile("testdata/mails.txtar")).Files }

func TestMailsAsProgramsSaveThem(t *testing.T) {
	for _, f := range mails() {
		name, want, _ := strings.Cut(f.Name, " = ")
		content := strings.ReplaceAll(string(f.Data), "␣", " ")
		checkMeaning(t, name, meaning(roundTwo, anns(name, content)), want)
		checkMeaning(t, name+" with CRLF", meaning(roundTwo, anns(name, strings.ReplaceAll(content, "\n", "\r\n"))), want)
	}
}

func TestAForumPostCanBePastedIntoThePositionFile(t *testing.T) {
	post := "round: 2\n[orders Ann]\n[quote=Bob]\n2 Iceland -> Greenland\n[/quote]\n[list]\n[*][b]3 on Alaska[/b]\n[b]4 Alaska -> Kamchatka[/b]\n[/list]\nround: 2\n[orders Mary]\nhold\n"
	checkMeaning(t, post, meaning(input("p", string(roundTwo.Data)+post)), "both")
}

func TestInThePositionFileUKIsStillShortForUkraine(t *testing.T) {
	position := strings.Replace(string(roundTwo.Data), "Iceland", "Scandinavia", 1)
	checkMeaning(t, "in the position", meaning(input("p", position+"[orders Ann]\n2 Scandinavia -> UK")), "2 Scandinavia -> Ukraine")
	checkMeaning(t, "in her file", meaning(input("p", position), anns("f", "2 Scandinavia -> UK")), "refused Great Britain or Ukraine")
}

func TestWhatIsNotPlayedIsToldOf(t *testing.T) {
	for content, want := range map[string]string{
		"3 -> Alaska\n> 4 Alaska -> Kamchatka":  `f:2: "> 4 Alaska -> Kamchatka" is quoted or struck out, and so is not played`,
		"3 -> Alaska\n# 4 Alaska -> Kamchatka":  `f:2: "4 Alaska -> Kamchatka" is a comment, and so is not played`,
		"1 India -> Siam\n2 India -> Siam":      "f:2: a second column from India to Siam, which is added to the first",
		"1 -> India\n1 -> India":                "f:2: the same deployment on India again, which is added to the first",
		"Subject: Re: Round one\n\n3 -> Alaska": `f: the subject "Re: Round one" names round 1, and this is round 2: make sure that it is the right mail`,
		"3 -> Alaska\nGood luck":                `f:2: passed over "Good luck"`,
	} {
		if got := mustParse(t, roundTwo, anns("f", content)).Warnings; !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestACommentOnAnOrderThatIsPlayedIsNoOversight(t *testing.T) {
	content := "3 -> Alaska # Put all on Alaska\n4 Alaska -> Kamchatka\n# Send 4 armies against Kamchatka, to gain ground in Asia."
	if got := mustParse(t, roundTwo, anns("f", content)).Warnings; got != nil {
		t.Errorf("got %q", got)
	}
}

func TestAMailInThePlaceOfThePositionIsOneFault(t *testing.T) {
	_, err := Parse(input("ann.eml", "From: ann@example.org\n\nHi Tom,\n[orders Ann]\n3 -> Alaska"))
	if want := `ann.eml: this is no position file: it has neither a line "players:" nor a section [position]`; fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestAHeaderLineAtTheEndIsToldWhereItBelongs(t *testing.T) {
	for _, added := range []string{"result: agreed", "last-round: 20", "[orders Ann]\n3 -> Alaska\nresult: agreed"} {
		checkMeaning(t, added, meaning(input("p", string(roundTwo.Data)+added)), `refused is a header line: move it above "[position]"`)
	}
}

func TestAFileIsItsPlayersByItsName(t *testing.T) {
	for _, name := range []string{"maryjo.eml", "Mary Jo.txt", "mary-jo.eml", "in/MARY_JO.eml", "mary.eml", "maryjo-round2.eml", "Mary Jo (1).eml", "r2_mary.txt", "orders-maryjo.txt"} {
		if file, err := Parse(roundTwo, input(name, "Subject: x\n\nresign")); err != nil || !slices.Equal(file.Resigning, []game.Seat{2}) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for want, in := range map[string]Input{
		`The mail is from "ann@example.org"`:    input("reply to bob.eml", "From: ann@example.org\n\nresign"),
		"Ann's file may hold only [orders Ann]": input("ann.eml", "From: ann@example.org\n\n[orders Bob]\nresign"),
	} {
		if _, err := Parse(roundTwo, in); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	twoMarys := strings.Replace(string(roundTwo.Data), "Ann, Bob, Mary Jo", "Ann, Bob, Mary Jo, Mary Lou", 1)
	checkMeaning(t, "two Marys", meaning(input("p", twoMarys), anns("f", "4 Alaska -> Kamchatka for Mary")), "refused it could be Mary Jo or Mary Lou")
}

func TestColoursAreIgnoredAndEndlessWordsRefused(t *testing.T) {
	checkMeaning(t, "colours", meaning(roundTwo, anns("f", "\x1b[1;32mplace 3 on Alaska\x1b[0m")), "3 -> Alaska")
	checkMeaning(t, "a novel", meaning(roundTwo, anns("f", strings.Repeat(strings.Repeat("=", 1500)+"\n", 100))), "refused too many words")
}

// FuzzOrders checks that any file is refused with its name or gives orders that
// the rules accept, and that a line added under Outlook's quoting changes nothing.
func FuzzOrders(f *testing.F) {
	var seeds []string
	for typed := range typedForms {
		seeds = append(seeds, typed)
	}
	for _, mail := range mails() {
		seeds = append(seeds, string(mail.Data))
	}
	for some := range slices.Chunk(seeds, 12) { // the other tests run them all
		f.Add(some[0])
	}
	f.Fuzz(func(t *testing.T, content string) {
		file, err := Parse(roundTwo, anns("f", content))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") {
				t.Errorf("the error names no place: %v", err)
			}
			return
		}
		if _, err := game.New(file.Config(game.Key{})); err != nil {
			t.Errorf("the rules refuse the orders: %v", err)
		}
		const earlier = "\n\n-----Original Message-----\n1 India -> China\n"
		if got := meaning(roundTwo, anns("f", content+earlier)); strings.Contains(got, "1 India -> China") && !strings.HasPrefix(got, "refused") &&
			!strings.Contains(meaning(roundTwo, anns("f", content)), "1 India -> China") {
			t.Errorf("a quoted order is played: %s", got)
		}
	})
}
