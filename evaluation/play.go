package evaluation

import (
	"context"
	"errors"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/random"
)

// A Team is the agents in seats 0 and 1, which may be the same one.
type Team [2]agents.Agent

// A Match is all that decides an episode, apart from the team.
type Match struct {
	Board  boards.Board
	Rules  conductor.Rules
	Opener int
	// Seed gives the Conductor and each seat a random stream of its own.
	Seed uint64
}

// Matches returns the match on each board of a set. Seat 0 opens the even
// boards. A match's seed ignores the rules, so all arms sample alike.
func Matches(set boards.Set, rules conductor.Rules, seed uint64) func(board int) (Match, error) {
	return func(index int) (Match, error) {
		board, err := set.At(index)
		return Match{board, rules, Opener(index), PlaySeed(seed, index)}, err
	}
}

// PlaySeed returns the seed of every episode on the board with an index.
func PlaySeed(seed uint64, board int) uint64 { return random.Key(seed, "play", uint64(board)) }

// Opener returns the seat that opens the board with an index.
func Opener(board int) int { return board % 2 }

// Play has a team play a match for each index of a job, and hands the episodes
// to collect in index order. match is called on the workers, and again after a panic.
//
// If an agent returned an error, collect gets it as failure, with the episode as
// far as it went. Such an episode must be neither scored nor learned from.
func Play(
	ctx context.Context,
	job actors.Job,
	team Team,
	match func(index int) (Match, error),
	collect func(index int, episode conductor.Episode, failure error) error,
) error {
	return PlayOn(ctx, nil, job, team, match, collect)
}

// Machines play matches elsewhere, exactly as they would be played here.
type Machines interface {
	// Seat calls join for each machine that has the team ready, and again for one
	// that comes back. It returns once ctx is done, if not before. play is as
	// [actors.Machine.Do]: its error fails no episode.
	Seat(ctx context.Context, team Team, join func(cores int, play func(context.Context, Match) (conductor.Episode, error)))
}

// PlayOn is [Play] with the help of other machines, which may be nil.
func PlayOn(
	ctx context.Context,
	machines Machines,
	job actors.Job,
	team Team,
	match func(index int) (Match, error),
	collect func(index int, episode conductor.Episode, failure error) error,
) error {
	return team.play(ctx, machines, job, match, func(index int, entry Entry, failure error) error {
		return collect(index, entry.Episode, failure)
	})
}

// play is [PlayOn] for entries, whose place it leaves for collect to fill in.
func (t Team) play(ctx context.Context, machines Machines, job actors.Job, match func(int) (Match, error), collect func(int, Entry, error) error) error {
	start := func(index int) (runnerGame, []runnerPlayer, error) {
		m, err := match(index)
		if err != nil {
			return nil, nil, err
		}
		started, err := conductor.New(m.Rules, m.Board, m.Opener, m.Seed)
		return &game{Game: started}, t.seated(m.Seed), err
	}
	return actors.Play(ctx, job, t.seatedOn(machines, match), start, collect)
}

// seatedOn fits machines, which take matches, to the runner, which hands out indices.
func (t Team) seatedOn(machines Machines, match func(int) (Match, error)) actors.Machines[Entry] {
	if machines == nil {
		return nil
	}
	return func(ctx context.Context, join func(actors.Machine[Entry])) {
		machines.Seat(ctx, t, func(cores int, play func(context.Context, Match) (conductor.Episode, error)) {
			join(actors.Machine[Entry]{Cores: cores, Do: func(ctx context.Context, index int) (Entry, error) {
				m, err := match(index)
				if err != nil {
					return Entry{}, err
				}
				episode, err := play(ctx, m)
				return Entry{Episode: episode}, err
			}})
		})
	}
}

// An action is a reply and, from a [Tidied] agent, its text before clean-up.
type action struct {
	conductor.Reply
	written *string
	fault   error
}

type (
	runnerGame   = actors.Game[conductor.Observation, action, Entry]
	runnerPlayer = actors.Player[conductor.Observation, action]
)

// seated returns the team's players for one episode.
func (t Team) seated(seed uint64) []runnerPlayer {
	players := make([]runnerPlayer, len(t))
	for seat, agent := range t {
		stream := random.Stream(seed, "seat", uint64(seat))
		players[seat] = func(ctx context.Context, seen conductor.Observation) (a action, err error) {
			if tidied, ok := agent.(Tidied); ok {
				a.written = new(string)
				a.Reply, *a.written, err = tidied.Write(ctx, seen, stream)
			} else {
				a.Reply, err = agent.Act(ctx, seen, stream)
			}
			if errors.Is(err, agents.ErrFault) {
				a.Text, a.fault, err = "", err, nil
			}
			return a, err
		}
	}
	return players
}

// game fits the Conductor's game to the episode runner.
type game struct {
	*conductor.Game
	calls           int
	written, faults map[int]string
}

func (g *game) Apply(a action) {
	if a.written != nil {
		if g.written == nil {
			g.written = map[int]string{}
		}
		g.written[g.calls] = *a.written
	}
	if a.fault != nil {
		if g.faults == nil {
			g.faults = map[int]string{}
		}
		g.faults[g.calls] = a.fault.Error()
	}
	g.calls++
	g.Game.Apply(a.Reply)
}

func (g *game) Result() Entry {
	return Entry{Episode: g.Episode(), Written: g.written, Faults: g.faults}
}
