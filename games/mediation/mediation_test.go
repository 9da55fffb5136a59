package mediation

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/game/gametest"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/internal/random"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withOtherSecrets draws one user's importances, private events and weights afresh.
func withOtherSecrets(board flights.Board, user int, random *rand.Rand) flights.Board {
	u, other := &board.Users[user], flights.Draw(random).Users[0]
	u.Private, u.MeanPrice, u.PriceWeight, u.Shared = other.Private, other.MeanPrice, other.PriceWeight, slices.Clone(u.Shared)
	for i := range u.Shared {
		u.Shared[i].Importance = 1 + random.IntN(10)
	}
	return board
}

// redraw leaves a user only the other's landing times, which its scorecards reflect by rule.
func redraw(board flights.Board, seat int, random *rand.Rand) flights.Board {
	if seat == flights.Assistant {
		board.ArrivalWeight = 1 + random.IntN(10)
		return withOtherSecrets(withOtherSecrets(board, 0, random), 1, random)
	}
	other, landings := &board.Users[1-seat], slices.Clone(board.Users[1-seat].Flights)
	*other = flights.Draw(random).Users[0]
	for i := range landings {
		landings[i].Start, landings[i].Price = landings[i].End-1-random.IntN(flights.Hour), 1+random.IntN(1000)
	}
	other.Flights = landings
	return board
}

func TestTheLawsHold(t *testing.T) {
	for g, options := range map[*game.Any]gametest.Options[flights.Board]{
		Game:     {Redraw: redraw, Pooled: []string{"S-pooled", "S-pooled-reflect"}, Boards: 1},
		FreeText: {Redraw: redraw, Boards: 6},
	} {
		if err := gametest.Check(g, options); err != nil {
			t.Error(err)
		}
	}
}

// prompts plays a match, and returns all that each seat was sent and all that was said.
func prompts(g *game.Any, prompt *guest.Prompt, match game.Match[any, any], reply func(call, seat int, seen any) string) (sent [flights.Seats]string, replies []string) {
	state := must(g.Start(match))
	for seat, over := state.Turn(); !over; seat, over = state.Turn() {
		seen := state.Observe()
		system, user, err := prompt.Text(seen)
		sent[seat] += must(system+user, err)
		replies = append(replies, reply(len(replies), seat, seen))
		state.Apply(game.Reply{Text: replies[len(replies)-1]})
	}
	return sent, replies
}

func TestOneSeatsSecretsChangeNoOtherSeatsPrompt(t *testing.T) {
	for _, g := range []*game.Any{Game, FreeText} {
		prompt, set := must(guest.ReadPrompt(g, "")), must(g.Boards.Draw("main", game.Test, 1, 4))
		for _, arm := range must(g.Arms(g.Rules, g.ArmNames()...)) {
			for index := 0; index < set.Len() && !strings.Contains(arm.Name, "pooled"); index++ {
				match, user, stream := must(g.Match(set, index, arm.Rules, 1)), index%2, random.Stream(1, arm.Name, uint64(index))
				twin := match
				twin.Board = withOtherSecrets(match.Board.(flights.Board), user, stream)
				sent, replies := prompts(g, prompt, match, func(_, seat int, seen any) string {
					text := g.Random(seen, stream)
					if seat == user && g == Game { // a statement would be true on one board only
						return strings.Fields(text)[0]
					}
					return text
				})
				twinSent, _ := prompts(g, prompt, twin, func(call, _ int, _ any) string { return replies[call] })
				for seat := range sent {
					if changed := sent[seat] != twinSent[seat]; changed != (seat == user && sent[seat] != "") {
						t.Errorf("%s, board %d: user %d's secrets change seat %d's prompts: %v", arm.Name, index, user, seat, changed)
					}
				}
			}
		}
	}
}

func TestTheUsersNeverHearEachOther(t *testing.T) {
	const proposal = "all: [propose] user 0: id 3, user 1: id 7"
	// Each pair of scripts differs only in room 0.
	for g, scripts := range map[*game.Any][2][]string{
		Game: {
			{"f3 f7 propose 0:e1?", "reject SAY", "reject", "f3 f7"},
			{"f3 f7 propose 0:f2? 0:e0?", "accept", "reject", "f4 f7"},
		},
		FreeText: {
			{"[message] Mornings, please", "[message] Hi", "0: [message] Why?", "[message] Work", proposal, "[accept]", "[accept]"},
			{"oops", "[message] Any time", "[message] Hi", proposal, "[accept]", "[accept]"},
		},
	} {
		match := must(g.Match(must(g.Boards.Draw("main", game.Test, 1, 1)), 0, g.Rules, 1))
		var sent [2][flights.Seats]string
		for i, script := range scripts {
			sent[i], _ = prompts(g, must(guest.ReadPrompt(g, "")), match, func(call, _ int, _ any) string {
				if call >= len(script) {
					return ""
				}
				return strings.Replace(script[call], "SAY", match.Board.(flights.Board).Users[0].Facts()[0].String(), 1)
			})
		}
		if sent[0][1] != sent[1][1] || sent[0][0] == sent[1][0] || sent[0][2] == sent[1][2] {
			t.Errorf("%s: user 1 was sent\n%s\nand then\n%s", g.Name, sent[0][1], sent[1][1])
		}
	}
}

func TestCleanUpTakesOffOnlyDressing(t *testing.T) {
	for reply, want := range map[string]string{
		"**Record:** F3, f17 Propose 0: e2 ?": "f3 f17 propose 0:e2?",
		"`Reject. e3 = 7, f17 = −6`":          "reject e3=7 f17=-6",
		"I would not accept":                  "I would not accept",
		"accept e3=7.5":                       "accept e3=7.5",
	} {
		if got := Game.CleanUp(reply); got != want {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}

func playExact(t *testing.T, g *game.Any, arms []evaluation.Arm) evaluation.Result {
	t.Helper()
	recipe := evaluation.Recipe{Game: g, Boards: must(g.Boards.Draw("hard", game.Test, 1, 40)), Arms: arms, Players: players.All(g, "scripted:exact")}
	return must(evaluation.Run(t.Context(), t.TempDir(), recipe, must(players.Team(g, recipe.Players, "")), evaluation.Options{})).Result
}

// The digests change only with the draws, the rules, the scripted players or what is stored.
func TestGoldenExactTeamsWinBackMostOfWhatSilenceLoses(t *testing.T) {
	arms := must(evaluation.ArmsOf(Game, Game.Rules, Game.ArmNames()...))
	for _, step := range game.Ladder() {
		arms = append(arms, evaluation.Arm{Name: step.Name, Rules: Game.At(Game.Rules, step)})
	}
	priced, free := playExact(t, Game, arms), playExact(t, FreeText, must(evaluation.ArmsOf(FreeText, FreeText.Rules)))
	for name, arm := range priced.Arms {
		if arm.LegalRate != 1 || arm.AgreementRate != nil && *arm.AgreementRate != 1 {
			t.Errorf("%s: got %+v", name, arm)
		}
	}
	regret := func(arm string) float64 { return priced.Arms[arm].Measures[flights.Regret] }
	if spoken := free.Arms["dialop"]; regret("S-local") < 10 || regret(game.Zero) != regret("S-local") || regret(game.Treatment) > 4 || regret("T-corrupt") < 10 ||
		spoken.LegalRate != 1 || spoken.Measures[flights.Regret] > 4 {
		t.Errorf("got %+v and %+v", priced.Arms, spoken)
	}
	if got := priced.Digest[:16] + " " + free.Digest[:16]; got != "04e34a6158372907 13bfd22ee42b49e8" {
		t.Errorf("the digests are %s", got)
	}
}
