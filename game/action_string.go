package game

import "fmt"

// String shows the action as the call that makes it, such as "Attack(3, 7, 2)".
// It is for a programmer to read, and not a format to store.
func (a Action) String() string {
	from, to := a.From(), a.To()
	switch kind := a.Kind(); kind {
	case KindClaim:
		return fmt.Sprintf("Claim(%d)", to)
	case KindPlace:
		return fmt.Sprintf("Place(%d, %d)", to, a.amount)
	case KindTrade:
		return fmt.Sprintf("Trade(%d)", a.Cards())
	case KindAllIn:
		return fmt.Sprintf("AllIn(%d, %d)", from, to)
	case KindAttack, KindBlitz, KindAssault, KindFortify, KindSend:
		return fmt.Sprintf("%s(%d, %d, %d)", makers[kind], from, to, a.amount)
	case KindSupport:
		return fmt.Sprintf("Support(%d, %d, %d, %d)", from, to, a.amount, a.Ally())
	case KindDefend, KindOccupy, KindSetLastRound:
		return fmt.Sprintf("%s(%d)", makers[kind], a.amount)
	case KindEndAttack, KindEndTurn, KindClearOrders, KindSeal, KindUnseal, KindResign:
		return makers[kind] + "()"
	case KindDefendMost:
		return fmt.Sprintf("DefendMost(%t)", a.amount != 0)
	case KindStop:
		return fmt.Sprintf("Stop(%s)", Ending(a.amount))
	}
	return "Action{}"
}

// makers names the functions whose actions are shown alike.
var makers = [...]string{
	KindAttack: "Attack", KindBlitz: "Blitz", KindAssault: "Assault", KindFortify: "Fortify", KindSend: "Send",
	KindDefend: "Defend", KindOccupy: "Occupy", KindSetLastRound: "SetLastRound",
	KindEndAttack: "EndAttack", KindEndTurn: "EndTurn", KindClearOrders: "ClearOrders",
	KindSeal: "Seal", KindUnseal: "Unseal", KindResign: "Resign",
}

// String shows the choice's least action and any larger amount, such as "Place(3, 1) up to 5".
func (c Choice) String() string {
	if c.Most <= c.amount {
		return c.Action.String()
	}
	return fmt.Sprintf("%v up to %d", c.Action, c.Most)
}
