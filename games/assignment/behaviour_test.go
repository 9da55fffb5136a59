package assignment

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
)

// watch has a scripted player talk to itself, and hands over each episode with its board.
func watch(t *testing.T, name string, count int, visit func(agents.Agent, conductor.Episode, boards.Board)) {
	t.Helper()
	player, err := scripted.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	main, _ := boards.Named("main")
	set := boards.Drawn(main, boards.Validation, 1, count)
	err = evaluation.OnBoards(Game, evaluation.Team{player, player}, set, conductor.DefaultRules(), 1).Play(t.Context(), evaluation.Options{},
		func(index int, entry evaluation.Entry) error {
			board, err := set.At(index)
			visit(player, entry.Episode.(conductor.Episode), board)
			return err
		})
	if err != nil {
		t.Fatal(err)
	}
}

func behaviourOf(t *testing.T, name string) Behaviour {
	var o Observer
	watch(t, name, 600, func(_ agents.Agent, episode conductor.Episode, board boards.Board) { o.Add(episode, board) })
	return o.Behaviour()
}

func TestBehaviourTellsKnownPoliciesApart(t *testing.T) {
	chance := behaviourOf(t, "random")
	for fifth, share := range chance.RankFifths {
		if math.Abs(share-0.2) > 0.03 || math.Abs(chance.Rank-0.5) > 0.02 {
			t.Errorf("a random speaker has rank %.3f, and %.3f in fifth %d", chance.Rank, share, fifth)
		}
	}
	if b := behaviourOf(t, "tell"); b.Rank < 0.85 || b.Questions != 0 || b.Proposals != 1 || b.News < 0.5 || b.News > 0.9 {
		t.Errorf("a teller shows %+v", b)
	}
	if b := behaviourOf(t, "ask"); b.Questions < 2 || b.Answered < 0.8 || b.News < 0.99 {
		t.Errorf("an asker shows %+v", b)
	}
}

type ignoresMessages struct{ agents.Agent }

func (d ignoresMessages) Act(ctx context.Context, seen conductor.Observation, r *rand.Rand) (conductor.Reply, error) {
	seen.Transcript = nil
	return d.Agent.Act(ctx, seen, r)
}

func TestOnlyAListenerThatHearsShowsInfluence(t *testing.T) {
	var hearing, deaf, cases float64
	watch(t, "tell", 50, func(player agents.Agent, episode conductor.Episode, board boards.Board) {
		for sum, listener := range map[*float64]agents.Agent{&hearing: player, &deaf: ignoresMessages{player}} {
			share, ok, err := Influence(t.Context(), listener, episode, board)
			if err != nil {
				t.Fatal(err)
			}
			*sum, cases = *sum+share, cases+indicator(ok)
		}
	})
	if cases != 100 || deaf != 0 || hearing/50 < 0.2 {
		t.Errorf("in %g cases a deaf listener is moved by %g, and a hearing one by %g", cases, deaf, hearing/50)
	}
}
