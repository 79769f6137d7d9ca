package ordertext

import (
	"regexp"
	"strings"
)

// class is the part that a word can play in an order.
type class int

const (
	unknown class = iota
	number
	all
	allBut
	territory
	player
	filler // may stand anywhere in an order, and adds nothing
	troops // a filler that shows a number to be one of armies
	preface
	greeting
	roundWord

	from
	to
	on
	arrow
	forAlly
	plus
	there

	deployVerb
	sendVerb
	attackVerb
	reinforceVerb
	supportVerb
	holdVerb
	resignVerb

	pause // a comma or a dash
	colon
	and
	stop // the end of a sentence
	opening
	closing
)

func (c class) isVerb() bool      { return c >= deployVerb && c <= resignVerb }
func (c class) isSeparator() bool { return c >= pause && c <= stop }
func (c class) isAmount() bool    { return c == number || c == all || c == allBut }

// isPointer reports whether a word waits for the territory or the player that it points to.
func (c class) isPointer() bool { return c >= from && c <= forAlly }

// vocabulary has every word and phrase that an order may use besides names and numbers.
var vocabulary = classify(map[class]string{
	all: "all, everything, everyone, everybody, max, maximum, rest, remainder, remaining, all remaining, all the rest, all the remaining, all my remaining, " +
		"everything else, all else, all other, all others, all in, all-in, all available, all spare, all i have, everything i have",
	allBut: "all but, all except, everything but, everything except",
	filler: "i, i'll, i'd, i'm, will, shall, would like to, like to, want to, wish to, am, going to, please, pls, also, first, firstly, next, finally, lastly, " +
		"my, the, of, a, an, with, using, by, new, more, extra, x, them, is, are, be, this round, this turn, let's, gives, would, over, across, =, for me, can you, could you, thanks, thank you, thx, lol",
	troops:    "army, armies, troop, troops, unit, units, man, men, soldier, soldiers, infantry, guys, forces, reinforcement, reinforcements, income, column",
	preface:   "order, orders, here, here's, these, as follows, follows, ok, okay, so, right, well, sorry, step, ps, p.s, now",
	greeting:  "hi, hello, hey, dear, morning, good morning, good evening",
	roundWord: "round, turn, rnd",
	from:      "from, out of, frm",
	to:        "to, into, onto, in to, on to, towards, toward, against, vs, versus",
	on:        "on, in, at, upon",
	plus:      "+, +=",
	forAlly:   "for, on behalf of, in support of, in aid of, as support for",
	there:     "there",
	deployVerb: "deploy, deploys, deploying, deployed, deployment, deployments, place, places, placing, placed, placement, placements, put, puts, putting, " +
		"add, adds, adding, build, builds, drop, draft, recruit, station",
	sendVerb:      "send, sends, sending, move, moves, moving, movement, movements, march, marches, marching, transfer, transfers, advance, advances, shift, retreat",
	attackVerb:    "attack, attacks, attacking, atk, invade, invades, invading, assault, hit, hits, take, takes, conquer, capture, strike, to take, to attack, to invade",
	reinforceVerb: "reinforce, reinforces, reinforcing, fortify, fortifies, strengthen, go, goes, get, gets, receives",
	supportVerb:   "support, supports, supporting, to support, help, helps, helping, to help, assist",
	holdVerb:      "hold, holds, holding, pass, passes, stay, stays, stay put, stand, stands, no orders, no moves, no attacks, no order, no move, do nothing, sit tight",
	resignVerb:    "resign, resigns, resigning, hereby resign, resign the game, resign from the game",
	and:           "and, then, &, oh and",
	pause:         "-, –, —, −, --, //",
	colon:         ":",
	stop:          "., ;, !, |, /, …, 。",
	opening:       "(, [, {",
	closing:       "), ], }",
})

func classify(lists map[class]string) map[string]class {
	classes := map[string]class{",": pause}
	for c, list := range lists {
		for phrase := range strings.SplitSeq(list, ", ") {
			classes[phrase] = c
		}
	}
	return classes
}

var (
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens         = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	// everyday words abbreviate a territory only in capitals: "ME" is the Middle East, and "me" is not.
	everyday = strings.Fields("me we us as so no it he be do or if my am an up ok our new mad mid great north south east west central middle northern southern eastern western")
)

// The patterns below read text as [text.Fold] gives it.
var (
	// hedge casts doubt on the order in whose sentence it stands.
	hedge = regexp.MustCompile(`\?|n't\b|\b(if|unless|otherwise|or|not|no|never|dont|maybe|perhaps|possibly|probably|wait|next|last|later|previous|` +
		`only|except|twice|again|each|example|was|were|said|suggest\w*|when|after|once|provided|depending|leav\w+|keep\w*)\b`)
	courtesy = regexp.MustCompile(`\b(no hard feelings|no offen[cs]e|not personal|no mercy)\b`)
	// retraction takes back or changes orders that stand before it.
	retraction = regexp.MustCompile(`\b(cancel|scratch|scrap|ignore|disregard|forget|strike|withdraw|drop|skip|undo|change|delete|don't (do|play|use)|do not (do|play|use)) ` +
		`(that|this|these|those|them|it|all|everything|(the|my) (above|attack|move|order|previous line|(first|second|third|last) (one|line|order|attack|move)\b))|` +
		`\bmake (that|it) (\d|all|one|two|three|four|five|six|seven|eight|nine|ten)|\binstead\b|\b(just kidding|only joking|changed my mind|never ?mind|second thoughts?|i meant\b|i mean \d|should (be|read) \d|\d+,? not \d|not \d+,? but \d)|` +
		`^\W*if\b.*\b(cancel|hold|skip|don't)\b|^(and|plus) \w+ more\b|^\d{1,2}$|` +
		`^\W*(actually|no,? wait|wait,? no|oops|correction|edit|update|cancel|cancell?ed|withdrawn|ignore|maybe$|(but )?only (if|when)|but (not )?if|unless|otherwise|alternatively|else|or)\b`)
	// aboutTheMail is what a company's footer or a correction says of a mail as a whole.
	aboutTheMail = regexp.MustCompile(`\b(e-?mail|mail|message|recipient)\b`)
	// condition opens a remark or a line on which an order depends.
	condition = regexp.MustCompile(`^\W*(if|unless|in case|should|provided|when|depending|not|don't|do not|maybe|perhaps|next (round|turn)|last (round|turn)|x ?\d|twice|\?+$)`)
	// otherOrders heads a list of orders that are not the ones to play.
	otherOrders = regexp.MustCompile(`n't\b|\b(not|cancel\w*|ignore|disregard|forget|withdraw\w*|scrap|scratch|last|previous\w*|earlier|old|next|example|plan b|backup|fallback|` +
		`alternative\w*|option|otherwise|suggest\w*|propos\w+|told|asks|asked|wants|thinking|consider\w*|draft|expect|predict\w*)\b`)
	// notThese says so in a whole sentence.
	notThese = regexp.MustCompile(`\b(cancel|ignore|disregard|scrap|forget) (these|the following|.*\bbelow)\b|\b(i|you) (sent|wrote|had|played|ordered)\b.*\b(last|before|earlier|yesterday)\b`)
	// pastOrders and theirOrders say so in a heading that needs no colon.
	pastOrders  = regexp.MustCompile(`^(here (are|is|were) )?(my |the )?(old|previous|earlier|original|last \w+'s) (orders?|moves|plan)( were| was)?\W*$|\bwhat i was (thinking|planning|going to)\b[^.!?]*$`)
	theirOrders = regexp.MustCompile(`^[\pL ]+'s (orders|moves)( are| were| should be)?\W*$|(^|[^i]|\Bi) (should|could|can|might) (do|play|send|order|try)( this| these| the following)?:?$`)
	// announces introduces a player's orders.
	announces = regexp.MustCompile(`\b(my|here|these)\b.*\b(orders|moves) for (round|turn)\b|\bmy (round|turn) \w+ (orders|moves)\b`)
	// correction may put one name in the place of another.
	correction  = regexp.MustCompile(`\b((that|it|this) should (be|read|say|have been)|make that|typo|meant to (say|write|type))\b`)
	replacement = regexp.MustCompile(`\b(replac\w+|supersed\w+|instead|new|correct\w*|final)\b`)
	// bookkeeping marks a remark that only counts armies.
	bookkeeping = regexp.MustCompile(`\b(leav\w+|stays?|remains?|left|keep\w*|now|has|have|had|making|makes|total|holds?)\b`)
	holdsBack   = regexp.MustCompile(`\b(leav\w+|stays?|keep\w*|but|except|minus|less)\b`)
	givesUp     = regexp.MustCompile(`\bresign|\bi('d| would| will|'ll| must| have to)?( like to| want to)? (surrender|concede|give up|quit|forfeit|drop out)\b`)
	vagueAmount = regexp.MustCompile(`\b(half|dozen|hundred|couple|with everything|with the (rest|lot)|with all (i|my)|(few|some|several) (to|from|on|into))\b|[^\P{Nd}0-9]`)
	// takesSides may turn an attack into support.
	takesSides = regexp.MustCompile(`\b(in support|as support|to support|supporting|'s side|on behalf)\b|\b(this|that|it|these)( one| \w+)?( is| are|'s) (for|to help) `)
	someAlly   = regexp.MustCompile(`^[a-z ]*\b(him|her|team ?mate|team-mate|partner|ally)$`)
	notANumber = regexp.MustCompile(`\b(no|this|that|which|next|last|good|nice|any|every|some) one\b|\bone day\b`)
	postal     = regexp.MustCompile(`\b(street|st|road|rd|avenue|ave|lane|drive|way|square|suite|box|tel|phone|mobile|fax)\b|\d{4,}|\d{3}[ .-]\d{3}|\b[a-z]{1,2}\d[a-z\d]? ?\d[a-z][a-z\d]\b`)
	// runsOn ends a line that a mail program has broken in mid-sentence.
	runsOn = regexp.MustCompile(`(n't|\b(to|not|never|will|would|might|may|could|should|i|you|he|she|they|if|or|that|maybe))$`)
)
