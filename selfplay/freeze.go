package selfplay

import (
	"context"
	"math"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// Frozen is a lineage's final member.
type Frozen struct {
	// Member is its file, within the setup's folder.
	Member      string  `json:"member"`
	Identity    string  `json:"identity"`
	Temperature float64 `json:"temperature"`
	// Score is the reward in the full dialogue, on the held-out boards that chose it.
	Score float64 `json:"held_out_score"`
}

var frozenFormat = store.Format{Name: "frozen member", Version: 1}

func atTemperature(m *core.Member, temperature float64) (*core.Member, error) {
	card := m.Card()
	card.Temperature = temperature
	return m.Kind().New(m.Weights(), card)
}

func (l lineageRun) frozenFile() string { return l.path("selfplay", l.name, "frozen.zst") }

// unlimitedScore shows whether a cold player repeats a statement for as long as it can pay.
func (l lineageRun) unlimitedScore(ctx context.Context, m *core.Member) (float64, error) {
	steps := game.Ladder()
	scores, err := l.Scores(ctx, m.Player(), l.heldOut(l.plan.LadderBoards), l.Game.At(l.Rules, steps[len(steps)-1]))
	return meanOf(scores), err
}

// freeze gives a generation the temperature at which it does best on the held-out
// boards, among any at which it does about as well with no limit on speech as at temperature 1.
func (l lineageRun) freeze(ctx context.Context, chosen Generation) (Frozen, error) {
	return store.Once(l.frozenFile(), frozenFormat, func() (Frozen, error) {
		source, err := l.load(chosen.Member)
		if err != nil {
			return Frozen{}, err
		}
		hot, err := atTemperature(source, 1)
		if err != nil {
			return Frozen{}, err
		}
		whenHot, err := l.unlimitedScore(ctx, hot)
		if err != nil {
			return Frozen{}, err
		}
		heldOut := l.heldOut(l.plan.ValidationBoards)
		card := childCard(source, l.title()+"-frozen", nil, heldOut)
		if chosen.Number == 0 { // it is not to pass for one that has learned
			card.Name, _ = l.names(0)
		}
		best := Frozen{Member: memberFile(l.name + "-frozen"), Score: math.Inf(-1)}
		bestKeepsUp := false
		for _, temperature := range l.plan.Temperatures {
			player, err := atTemperature(source, temperature)
			if err != nil {
				return Frozen{}, err
			}
			scores, err := l.Scores(ctx, player.Player(), heldOut, l.Rules)
			if err != nil {
				return Frozen{}, err
			}
			unlimited, err := l.unlimitedScore(ctx, player)
			if err != nil {
				return Frozen{}, err
			}
			keepsUp := unlimited >= whenHot-l.plan.UnlimitedLoss
			if score := meanOf(scores); keepsUp && !bestKeepsUp || keepsUp == bestKeepsUp && score > best.Score {
				best.Identity, best.Temperature, best.Score, bestKeepsUp = player.Identity(), temperature, score, keepsUp
			}
		}
		card.Temperature = best.Temperature
		frozen, err := source.Kind().New(source.Weights(), card)
		if err != nil {
			return Frozen{}, err
		}
		return best, frozen.Save(l.path(best.Member))
	})
}
