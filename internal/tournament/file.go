package tournament

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

const (
	fileVersion = 2 // has the variants
	maxFileSize = 1 << 20
)

// File is a tournament as people write it. What it leaves out is zero.
type File struct {
	Seed     string
	Games    int
	Tables   []int
	Entrants []Line
	Maps     []Line
	// Common holds the options that stand before the first section.
	Common RuleSet
	Rules  []RuleSet
}

// Line is a player or a map, with the place to name if it proves wrong.
type Line struct{ Text, Place string }

// Blame puts the line's place, if it has one, before an error.
func (l Line) Blame(err error) error {
	if err == nil || l.Place == "" {
		return err
	}
	return fmt.Errorf("%s: %w", l.Place, err)
}

// ReadFile reads a tournament file. Its error lists every problem, one a line.
func ReadFile(path string) (File, error) {
	data, err := text.ReadFile(path, maxFileSize)
	if err == nil {
		err = text.FileError(path, text.CheckPlain(data))
	}
	if err != nil {
		return File{}, err
	}
	return parseFile(path, text.Decode(data))
}

// fileParser reads a file line by line.
type fileParser struct {
	File
	section string
	seen    map[string]bool // the settings of the current section
}

var (
	comment     = regexp.MustCompile(`(^|\s)#.*`)
	wordSpacing = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "")
	errNewer    = errors.New("use a newer Sortie")
)

func parseFile(path, content string) (File, error) {
	const mostProblems = 10
	p := fileParser{seen: map[string]bool{}}
	var problems []error
	if strings.HasPrefix(content, `{"format":"`+resultsFormat) {
		return File{}, fmt.Errorf("%s holds results; show them, or go on with them, by --resume %s", path, path)
	}
	for i, raw := range strings.Split(wordSpacing.Replace(content), "\n") {
		line := Line{strings.TrimSpace(comment.ReplaceAllString(raw, "")), fmt.Sprintf("%s:%d", path, i+1)}
		if line.Text == "" {
			continue
		}
		if err := p.read(line); errors.Is(err, errNewer) {
			return File{}, line.Blame(err)
		} else if err != nil && len(problems) < mostProblems {
			problems = append(problems, line.Blame(err))
		}
	}
	if problems == nil && len(p.Entrants) < 2 {
		problems = append(problems, fmt.Errorf("%s: a tournament needs two or more players, one a line under [players]", path))
	}
	return p.File, errors.Join(problems...)
}

func (p *fileParser) read(line Line) error {
	if heading, found := strings.CutPrefix(line.Text, "["); found && strings.HasSuffix(heading, "]") {
		return p.begin(strings.Fields(strings.TrimSuffix(heading, "]")))
	}
	key, value, isSetting := cutSetting(line.Text)
	if p.section != "" && isSetting && slices.Contains(tournamentSettings, key) {
		return fmt.Errorf("%s must come before the first section", key)
	}
	switch p.section {
	case "players":
		p.Entrants = append(p.Entrants, line)
		return nil
	case "maps":
		p.Maps = append(p.Maps, line)
		return nil
	case "unknown":
		return nil
	}
	if !isSetting {
		return fmt.Errorf("expected a setting such as \"games: 1000\" or a section such as [players], not %s", text.Quote(line.Text))
	}
	if key == "map" {
		p.Maps = append(p.Maps, Line{value, line.Place})
		return nil
	}
	if p.seen[key] {
		return fmt.Errorf("%s is set twice", text.Quote(key))
	}
	p.seen[key] = true
	if p.section == "rules" {
		return p.Rules[len(p.Rules)-1].Set(key, value)
	}
	return p.set(key, value)
}

var tournamentSettings = []string{"format", "seed", "games", "tables", "map"}

func cutSetting(line string) (key, value string, found bool) {
	at := strings.IndexAny(line, ":=")
	if at < 0 {
		return "", "", false
	}
	return strings.ReplaceAll(text.Fold(line[:at]), " ", "-"), strings.TrimSpace(line[at+1:]), true
}

func (p *fileParser) begin(words []string) error {
	p.section, p.seen = "unknown", map[string]bool{}
	kind, name := "", ""
	if len(words) > 0 {
		kind, name = text.Fold(words[0]), strings.Join(words[1:], " ")
	}
	switch {
	case kind == "rules":
		if name == "" {
			name = "rules"
		}
		if slices.ContainsFunc(p.Rules, func(r RuleSet) bool { return r.Name == name }) {
			return fmt.Errorf("two rule sets are named %s; write [rules NAME] with a name for each", text.Quote(name))
		}
		p.Rules = append(p.Rules, RuleSet{Name: name})
	case kind != "players" && kind != "maps" || name != "":
		return text.Unknown("section", strings.Join(words, " "), []string{"players", "maps", "rules"})
	}
	p.section = kind
	return nil
}

func (p *fileParser) set(key, value string) (err error) {
	switch key {
	case "format":
		version, err := strconv.Atoi(value)
		if err != nil || version < 1 {
			return fmt.Errorf("format must be a version number such as %d, not %s", fileVersion, text.Quote(value))
		}
		if version > fileVersion {
			return fmt.Errorf("this file has format %d and this Sortie reads up to %d; %w", version, fileVersion, errNewer)
		}
	case "seed":
		p.Seed = value
	case "games":
		p.Games, err = parseGames(value)
	case "tables":
		p.Tables, err = ParseTables(value)
	case "players", "maps":
		return fmt.Errorf("%s go one a line under the heading [%s]", key, key)
	default:
		names := slices.Clone(tournamentSettings)
		for _, option := range game.Options() {
			names = append(names, option.Name)
		}
		if !slices.Contains(names, key) {
			return text.Unknown("setting", key, names)
		}
		return p.Common.Set(key, value)
	}
	return err
}

var thousands = regexp.MustCompile(`^\d{1,3}([, _']\d{3})+$`)

func parseGames(value string) (int, error) {
	digits := value
	if thousands.MatchString(value) {
		digits = strings.NewReplacer(",", "", " ", "", "_", "", "'", "").Replace(value)
	}
	games, err := strconv.Atoi(digits)
	if err != nil || games < 1 || games > MaxGames {
		return 0, fmt.Errorf("games must be a whole number from 1 to %s, not %s", text.Number(MaxGames), text.Quote(value))
	}
	return games, nil
}

// ParseTables reads table sizes such as "2, 4".
func ParseTables(value string) (sizes []int, err error) {
	for _, word := range strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(value)) {
		size, err := strconv.Atoi(word)
		if err != nil || size < 2 || size > game.MaxPlayers {
			return nil, fmt.Errorf("a table seats 2 to %d players, not %s", game.MaxPlayers, text.Quote(word))
		}
		sizes = append(sizes, size)
	}
	if sizes == nil {
		return nil, errors.New("tables needs one or more sizes, such as 2, 4")
	}
	return sizes, nil
}
