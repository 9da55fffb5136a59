package dialop

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

// maxReplyBytes keeps the longest episode within one record of the log.
const maxReplyBytes = 256 << 10

// A Player writes replies. It is to these rules what an agents.Agent is to the
// Conductor's, and may likewise be [evaluation.Identified].
type Player interface {
	Name() string
	Act(ctx context.Context, seen Observation, random *rand.Rand) (conductor.Reply, error)
}

// A Team is the players in seats 0 and 1.
type Team [2]Player

// A Recipe is all that decides a run's result.
type Recipe struct {
	Boards  boards.Set           `json:"boards"`
	Seed    uint64               `json:"play_seed"`
	Players [2]evaluation.Player `json:"players"`
	// Recorded, if not nil, holds the conversation on each board. It is read out
	// in place of a team.
	Recorded [][]boards.Line `json:"recorded,omitempty"`
}

// With returns the recipe with the team's names and identities.
func (r Recipe) With(team Team) Recipe {
	for seat, player := range team {
		r.Players[seat].Name, r.Players[seat].Identity = player.Name(), ""
		if identified, ok := player.(evaluation.Identified); ok {
			r.Players[seat].Identity = identified.Identity()
		}
	}
	return r
}

// ID returns twelve hexadecimal digits that tell this recipe from any other.
func (r Recipe) ID() (string, error) {
	return store.ShortHash(r)
}

// game starts the game on one board. Seat 0 opens the even ones.
func (r Recipe) game(index int) (*Game, error) {
	board, err := r.Boards.At(index)
	var speakers []int
	if index < len(r.Recorded) {
		for _, line := range r.Recorded[index] {
			speakers = append(speakers, line.Seat)
		}
	}
	return NewGame(board, evaluation.Opener(index), speakers), err
}

type runnerPlayer = actors.Player[Observation, conductor.Reply]

// seated returns the players of one board's episode.
func (r Recipe) seated(team Team, index int) []runnerPlayer {
	if r.Recorded != nil {
		team = Team{reader(r.Recorded[index]), reader(r.Recorded[index])}
	}
	players := make([]runnerPlayer, len(team))
	for seat, player := range team {
		stream := random.Stream(evaluation.PlaySeed(r.Seed, index), "seat", uint64(seat))
		players[seat] = func(ctx context.Context, seen Observation) (conductor.Reply, error) {
			reply, err := player.Act(ctx, seen, stream)
			if errors.Is(err, agents.ErrFault) || len(reply.Text) > maxReplyBytes {
				return conductor.Reply{Cost: reply.Cost}, nil
			}
			return reply, err
		}
	}
	return players
}

// Run has a team play a recipe that was made [Recipe.With] it, and keeps the
// episodes and the result in dir. If dir holds part of the same run, it plays only
// what is missing or had failed. Failed episodes are no error.
func Run(ctx context.Context, dir string, recipe Recipe, team Team, options evaluation.Options) (Result, error) {
	folder, err := store.OpenFolder(dir, recipeFormat, recipe)
	if err != nil {
		return Result{}, err
	}
	defer folder.Close()
	var sums *ledger
	err = (&Stored{dir, recipe}).book().Fill(ctx, logbook.Work[Entry]{
		Play: func(finished *roaring.Bitmap, keep func(Entry) error) error {
			return recipe.play(ctx, actors.Job{Count: recipe.Boards.Len(), Finished: finished, Workers: options.Workers}, team, keep)
		},
		Sum: func() func(Entry) error {
			sums = newLedger(recipe, evaluation.CurrentScoring)
			return sums.add
		},
		Digest:   func() string { return sums.digest.Sum() },
		Reporter: options.Progress,
	})
	if err != nil {
		return Result{}, err
	}
	result, err := sums.result()
	if err != nil {
		return Result{}, err
	}
	return result, store.WriteFile(folder.Path(logbook.ResultFile), resultFormat, result)
}

func (r Recipe) play(ctx context.Context, job actors.Job, team Team, keep func(Entry) error) error {
	start := func(index int) (actors.Game[Observation, conductor.Reply, Episode], []runnerPlayer, error) {
		game, err := r.game(index)
		return game, r.seated(team, index), err
	}
	return actors.Play(ctx, job, nil, start, func(index int, episode Episode, failure error) error {
		entry := Entry{Board: index, Episode: episode}
		if failure != nil {
			entry.Failure = failure.Error()
		}
		return keep(entry)
	})
}
