package combat

import "github.com/sortie/sortie/internal/text"

// Rule is a way of settling battles.
type Rule uint8

// The rules. The zero Rule is none of them, and stands for a default.
const (
	// Rolled is the classic battle with dice, named "dice".
	Rolled Rule = iota + 1
	// Schmittberger lets the larger force win, at a cost that falls to nothing
	// at twice the enemy's size. Several attackers first fight as one.
	Schmittberger
	// Rognlie leaves the largest force less the second largest.
	Rognlie
	// Coalition is Schmittberger's rule between sides, each a leader with its
	// declared supporters, who share the survivors in proportion.
	Coalition
)

var ruleNames = []string{Rolled: "dice", Schmittberger: "schmittberger", Rognlie: "rognlie", Coalition: "coalition"}

// String returns the rule's name, as [ParseRule] reads it.
func (r Rule) String() string {
	if r == 0 || int(r) >= len(ruleNames) {
		return "unknown"
	}
	return ruleNames[r]
}

// ParseRule returns the rule of that name, in any letter case.
func ParseRule(name string) (Rule, error) {
	i, err := text.Choose("combat rule", name, ruleNames[Rolled:])
	if err != nil {
		return 0, err
	}
	return Rolled + Rule(i), nil
}

// Losses says which of several attackers pays under [Schmittberger].
type Losses uint8

// The force that pays for each next army lost.
const (
	Largest Losses = iota
	Smallest
)

var lossesNames = []string{Largest: "largest", Smallest: "smallest"}

// String returns "largest" or "smallest".
func (l Losses) String() string {
	if int(l) >= len(lossesNames) {
		return "unknown"
	}
	return lossesNames[l]
}

// ParseLosses reads "largest" or "smallest", in any letter case.
func ParseLosses(name string) (Losses, error) {
	i, err := text.Choose("choice of losses", name, lossesNames)
	return Losses(i), err
}
