package board

import "strings"

// Invented names are a start, perhaps a middle, and an ending.
var (
	nameStarts = strings.Fields(`Al Am Ar Ash Bel Bor Bran Cal Cor Dal Dor Dun El Es Fal Fen Gal Gor Hal Hel Il Is Jor
		Kal Kel Kor Lan Lor Lum Mar Mel Mor Nar Nor Ol Or Os Pel Quar Ran Ros Sal Sel Sol Tal Tam Thal Tor Ul Val Ven Vor Wen Yar Zan Zel`)
	nameMiddles      = strings.Fields(`a e i o an en in or ar el is ov`)
	territoryEndings = strings.Fields(`dale mark wick holm ford ton by gard mere moor stead heim vik dor mont ness land ley ria na`)
	continentEndings = strings.Fields(`ia ica ora esia ania ara ea antis`)
)

// setNames gives every continent and territory a name that no other has.
func (w *world) setNames() {
	taken := map[string]bool{}
	pick := func(parts []string) string { return parts[w.rng.IntN(len(parts))] }
	invent := func(endings []string) string {
		for tries := 0; ; tries++ {
			name := pick(nameStarts)
			if tries > 1 || w.rng.IntN(4) == 0 {
				name += pick(nameMiddles)
			}
			ending := pick(endings)
			if stutters := name[len(name)-1] == ending[0]; !stutters && !taken[name+ending] {
				taken[name+ending] = true
				return name + ending
			}
		}
	}
	for i := range w.spec.Continents {
		w.spec.Continents[i].Name = invent(continentEndings)
	}
	for i := range w.spec.Territories {
		w.spec.Territories[i].Name = invent(territoryEndings)
	}
}
