package ground

// nobody is the owner of what is out of sight.
const nobody = -1

// OutOfSight returns those among a zone's places that no territory of a set has [Zone.Around] it.
func (l Land) OutOfSight(z *Zone, among uint64, set Set) uint64 {
	among &^= z.In(set) | z.leadingTo(z.In(set))
	for unsure := among & z.topology.irregular; unsure != 0; unsure &= unsure - 1 {
		if z.Around(Lowest(unsure)).Count(l, set) > 0 {
			among &^= unsure & -unsure
		}
	}
	return among
}

// ShowTo copies the armies at two places, and the second's owner, into the sights that see them.
// Neither may be empty in a sight, so nobody, which is all ones, marks and masks what is unseen.
func (z *Zone) ShowTo(sights []*Zone, from, to uint) {
	from, to = from&63, to&63
	left, owner, armies, strong := z.Armies[from], z.Owners[to], z.Armies[to], z.Strong
	for _, sight := range sights {
		sight.Armies[from] = left &^ int(sight.Owners[from]>>7)
		blank := sight.Owners[to] >> 7
		sight.Owners[to], sight.Armies[to], sight.Strong = owner|blank, armies&^int(blank), strong&^sight.Unseen
	}
}

// Reveal brings some places into sight, as they truly stand, and counts them.
func (z *Zone) Reveal(truth *Zone, places uint64) (n int) {
	z.Unseen &^= places
	z.sets[Vacant] &^= places
	z.Strong |= truth.Strong & places
	for ; places != 0; places &= places - 1 {
		place := Lowest(places)
		z.Owners[place], z.Armies[place] = truth.Owners[place], truth.Armies[place]
		n++
	}
	return n
}

// Conceal puts some places out of sight, and counts them.
func (z *Zone) Conceal(places uint64) (n int) {
	z.Unseen |= places
	z.sets[Vacant] |= places
	z.Strong &^= places
	for ; places != 0; places &= places - 1 {
		place := Lowest(places)
		z.Owners[place], z.Armies[place] = nobody, 0
		n++
	}
	return n
}
