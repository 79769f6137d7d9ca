package arena

import "math"

// share estimates a win share from games that come in blocks.
type share struct {
	wins, games, blocks int
	// Sums over blocks of wins², wins×games and games².
	ww, wg, gg float64
	open       struct{ wins, games int }
}

func (s *share) add(won, lastOfBlock bool) {
	if s.open.games++; won {
		s.open.wins++
	}
	if lastOfBlock {
		s.closeBlock()
	}
}

func (s *share) closeBlock() {
	wins, games := s.open.wins, s.open.games
	if games == 0 {
		return
	}
	s.wins, s.games, s.blocks = s.wins+wins, s.games+games, s.blocks+1
	s.ww, s.wg, s.gg = s.ww+float64(wins*wins), s.wg+float64(wins*games), s.gg+float64(games*games)
	s.open.wins, s.open.games = 0, 0
}

func (s *share) fill(standing *Standing) {
	s.closeBlock()
	standing.Wins, standing.High = s.wins, 1
	if s.games > 0 {
		standing.Share = float64(s.wins) / float64(s.games)
		standing.Low, standing.High = wilson(standing.Share, float64(s.games)/s.designEffect())
	}
}

// designEffect is the variance of the share between blocks over what independent
// games would give. Few blocks, or few wins or losses, say little about it, so
// it starts from the worst case: a whole block is worth one game.
func (s *share) designEffect() float64 {
	const worstCaseWeight = 1
	games, blocks := float64(s.games), float64(s.blocks)
	worst, evidence := games/blocks, float64(min(s.blocks-1, s.wins, s.games-s.wins))
	if evidence == 0 {
		return worst
	}
	p := float64(s.wins) / games
	between := max(0, s.ww-2*p*s.wg+p*p*s.gg) * blocks / (blocks - 1)
	return (evidence*between/(games*p*(1-p)) + worstCaseWeight*worst) / (evidence + worstCaseWeight)
}

// wilson returns the 95% score interval for a share p of n independent games.
func wilson(p, n float64) (low, high float64) {
	const z = 1.959964
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	return max(0, min(p, (centre-spread)/scale)), min(1, max(p, (centre+spread)/scale))
}
