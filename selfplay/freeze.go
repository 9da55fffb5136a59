package selfplay

import (
	"context"
	"fmt"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// Frozen is a lineage's final member.
type Frozen struct {
	// Member is its file, within the setup's folder.
	Member      string  `json:"member"`
	Identity    string  `json:"identity"`
	Temperature float64 `json:"temperature"`
	// Score is in the full dialogue, on the held-out boards that chose it.
	Score float64 `json:"held_out_score"`
}

var frozenFormat = store.Format{Name: "frozen member", Version: 1}

func atTemperature(m *member.Member, temperature float64) (*member.Member, error) {
	card := m.Card()
	card.Temperature = temperature
	return member.New(m.Weights(), card)
}

func (l lineageRun) frozenFile() string { return l.path("selfplay", l.name, "frozen.zst") }

// keepsUp reports whether a player does about as well with no limit on speech as its
// generation did at temperature 1. A cold one may repeat a statement for as long as it can pay.
func (l lineageRun) keepsUp(ctx context.Context, player *member.Member, chosen Generation) (bool, error) {
	steps, set := game.Ladder(), l.heldOut
	unlimited := steps[len(steps)-1]
	set.Count = l.plan.LadderBoards
	episodes, err := l.playSet(ctx, player, set, l.Rules.At(unlimited))
	return meanScore(episodes) >= chosen.Validation.Ladder[unlimited.Name]-l.plan.UnlimitedLoss, err
}

// freeze gives a generation the temperature at which it does best on the held-out
// boards, among those at which it keeps up, if there are any.
func (l lineageRun) freeze(ctx context.Context, chosen Generation) (Frozen, error) {
	return store.Once(l.frozenFile(), frozenFormat, func() (Frozen, error) {
		source, err := member.Load(l.path(chosen.Member))
		if err != nil {
			return Frozen{}, err
		}
		card := childCard(source, fmt.Sprintf("%s-frozen", l.name), nil, l.heldOut)
		best := Frozen{Member: memberFile(card.Name), Score: -1}
		bestKeepsUp := false
		for _, temperature := range l.plan.Temperatures {
			player, err := atTemperature(source, temperature)
			if err != nil {
				return Frozen{}, err
			}
			episodes, err := l.playSet(ctx, player, l.heldOut, l.Rules)
			if err != nil {
				return Frozen{}, err
			}
			keepsUp, err := l.keepsUp(ctx, player, chosen)
			if err != nil {
				return Frozen{}, err
			}
			if score := meanScore(episodes); keepsUp && !bestKeepsUp || keepsUp == bestKeepsUp && score > best.Score {
				best.Identity, best.Temperature, best.Score, bestKeepsUp = player.Identity(), temperature, score, keepsUp
			}
		}
		card.Temperature = best.Temperature
		frozen, err := member.New(source.Weights(), card)
		if err != nil {
			return Frozen{}, err
		}
		return best, frozen.Save(l.path(best.Member))
	})
}
