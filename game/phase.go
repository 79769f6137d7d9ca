package game

// Phase is what the game is waiting for.
type Phase uint8

// The phases, each with the actions that move it on.
const (
	PhaseClaim   Phase = iota + 1 // Claim a free territory, or if [View.NamingCapitals] an own one
	PhaseSetup                    // Place, one army
	PhaseTrade                    // Trade: the hand is too large to keep
	PhasePlace                    // Place; before that Trade, if [View.MayTrade]
	PhaseAttack                   // Attack, AllIn or Blitz (without dice: Assault), or EndAttack
	PhaseDefend                   // Defend, by the defender
	PhaseOccupy                   // Occupy
	PhaseFortify                  // Fortify or EndTurn
	PhaseOrders                   // Place, Send, Support and ClearOrders, then Seal
	PhaseOver
)

// phases holds each phase's name, what it waits for, and its kinds of action as bits.
var phases = [16]struct {
	kinds         uint32
	name, waiting string
}{
	PhaseClaim: {1 << KindClaim, "claim", "claim a territory"},
	PhaseSetup: {1 << KindPlace, "setup", "place one army"},
	PhaseTrade: {1 << KindTrade, "trade", "trade a set of cards first: you hold too many"},
	PhasePlace: {1<<KindPlace | 1<<KindTrade, "place", "place your new armies first"},
	PhaseAttack: {1<<KindAttack | 1<<KindAllIn | 1<<KindBlitz | 1<<KindAssault | 1<<KindEndAttack | 1<<KindFortify | 1<<KindEndTurn,
		"attack", "attack, fortify or end your turn"},
	PhaseDefend:  {1 << KindDefend, "defend", "choose your dice to defend with"},
	PhaseOccupy:  {1 << KindOccupy, "occupy", "choose how many armies move in"},
	PhaseFortify: {1<<KindFortify | 1<<KindEndTurn, "fortify", "your attacks are over, so fortify or end your turn"},
	PhaseOrders: {1<<KindPlace | 1<<KindSend | 1<<KindSupport | 1<<KindClearOrders | 1<<KindSeal,
		"orders", "draft your orders and seal them"},
	PhaseOver: {name: "over"},
}

// String returns the phase's lower-case name, such as "attack".
func (p Phase) String() string {
	if !p.known() {
		return "start"
	}
	return phases[p].name
}

func (p Phase) settingUp() bool { return p == PhaseClaim || p == PhaseSetup }

func (p Phase) inTurn() bool {
	const ofATurn = 1<<PhaseTrade | 1<<PhasePlace | 1<<PhaseAttack | 1<<PhaseDefend | 1<<PhaseOccupy | 1<<PhaseFortify
	return ofATurn>>p&1 != 0
}

func (p Phase) known() bool { return int(p) < len(phases) && phases[p].name != "" }

func (p Phase) occursUnder(rules Rules) bool {
	return p == PhaseOver || p == PhaseClaim && rules.Goal == GoalCapitals || p.known() && (p == PhaseOrders) == (rules.Mode == Simultaneous)
}

func (p Phase) allows(kind Kind) bool { return phases[p&15].kinds>>(kind&31)&1 != 0 }

// isMove reports whether an accepted action is part of the play that the phase waits for.
func (p Phase) isMove(kind Kind) bool {
	return p.allows(kind) || p == PhaseDefend && kind == KindDefendMost
}
