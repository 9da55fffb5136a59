package evaluation

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store/logbook"
)

// A Team is the players in seats 0, 1 and so on, which may be the same one.
//
// A folder knows a player by its name or, if it is [game.Identified], by its identity.
// Give one whose play can change an identity that changes with it.
type Team []game.Player

// batched reports whether all seats are. Any other player must get no more calls at once than there are workers.
func (t Team) batched() bool {
	return !slices.ContainsFunc(t, func(p game.Player) bool {
		batched, ok := p.(game.Batched)
		return !ok || !batched.Batches(p)
	})
}

// Options say how work is done. They never change its result.
type Options struct {
	// Workers is how many episodes are played at once; 0 means one a core.
	// A team of [game.Batched] players, such as members, plays several episodes on each of so many cores.
	Workers int
	// Machines, if not nil, play episodes beside those workers.
	Machines Machines
	// Progress, if not nil, is called as each stage begins and as it advances.
	Progress func(stage string, done, total int)
}

// Stage reports that a stage begins, and returns the function that advances it.
func (o Options) Stage(name string, done, total int) (advance func(steps int)) {
	return logbook.Reporter(o.Progress).Stage(name, done, total)
}

// Labelled returns options whose progress says what it is about.
func (o Options) Labelled(label string) Options {
	if report := o.Progress; report != nil {
		o.Progress = func(stage string, done, total int) { report(label+": "+stage, done, total) }
	}
	return o
}

// Machines play matches elsewhere, exactly as they would be played here.
type Machines interface {
	// Seat calls join for each machine that has the team ready, and again for one
	// that comes back. It returns once ctx is done, if not before.
	Seat(ctx context.Context, g *game.Any, team Team, join func(cores int, play Remote))
}

// A Remote plays one match on another machine. Its error fails no episode, which is handed out again.
type Remote func(ctx context.Context, match game.Match[any, any]) (game.Entry[any], error)

// Matches are the episodes that one team is to play.
type Matches struct {
	Game  *game.Any
	Team  Team
	Count int
	// At returns the match with an index. It is called on the workers, and again after a panic.
	At func(index int) (game.Match[any, any], error)
	// Wait, if not nil, returns once At has the match. It is for matches that arrive
	// from elsewhere: were At to wait, it would keep a core from the episodes under way.
	Wait func(ctx context.Context, index int) error
}

// OnBoards returns the match on each board of a set, under one arm's rules.
func OnBoards(g *game.Any, team Team, set game.Boards, rules any, seed uint64) Matches {
	return Matches{Game: g, Team: team, Count: set.Len(), At: func(board int) (game.Match[any, any], error) {
		return g.Match(set, board, rules, seed)
	}}
}

// Play plays the matches and keeps nothing. It hands the episodes to collect in index order.
// A failed one goes as far as play went, and must be neither scored nor learned from.
func (m Matches) Play(ctx context.Context, options Options, collect func(index int, entry Entry) error) error {
	return m.play(ctx, nil, options, collect)
}

// play skips the finished indices, and leaves each entry's place for collect to fill in.
func (m Matches) play(ctx context.Context, finished *roaring.Bitmap, options Options, collect func(int, Entry) error) error {
	job := actors.Job{Count: m.Count, Finished: finished, Workers: options.Workers, Batched: m.Team.batched(), Wait: m.Wait}
	return actors.Play(ctx, job, m.seatedOn(options.Machines), m.start, func(index int, entry Entry, failure error) error {
		if failure != nil {
			entry.Failure = failure.Error()
		}
		return collect(index, entry)
	})
}

func (m Matches) start(index int) (game.State[any, Entry], []game.Actor[any], error) {
	match, err := m.At(index)
	if err != nil {
		return nil, nil, err
	}
	e := &episode{game: m.Game, learning: match.Learning, calls: len(match.Given)}
	if e.State, err = m.Game.Resume(match); err != nil {
		return nil, nil, err
	}
	seats, err := m.Game.Cast(match, m.Team)
	for seat, actor := range seats {
		seats[seat] = e.watch(actor)
	}
	return e, seats, err
}

// seatedOn fits machines, which take matches, to the actors, which hand out indices.
func (m Matches) seatedOn(machines Machines) actors.Machines[Entry] {
	if machines == nil {
		return nil
	}
	return func(ctx context.Context, join func(actors.Machine[Entry])) {
		machines.Seat(ctx, m.Game, m.Team, func(cores int, play Remote) {
			join(actors.Machine[Entry]{Cores: cores, Do: func(ctx context.Context, index int) (Entry, error) {
				match, err := m.At(index)
				if err != nil {
					return Entry{}, err
				}
				played, err := play(ctx, match)
				if err != nil {
					return Entry{}, err
				}
				return Entry{played, m.Game.Outcome(played.Episode)}, nil
			}})
		})
	}
}

// maxReplyBytes keeps a long episode within one record of a log.
const maxReplyBytes = 256 << 10

// An episode is a game's state, with what the engine notes beside it.
type episode struct {
	game.State[any, any]
	game     *game.Any
	learning bool
	calls    int
	noted    game.Entry[any]
}

// watch notes what a seat's player wrote, and turns its own fault into an empty reply.
func (e *episode) watch(actor game.Actor[any]) game.Actor[any] {
	return func(ctx context.Context, seen any) (game.Reply, error) {
		reply, err := actor(ctx, seen)
		if err == nil && len(reply.Text) > maxReplyBytes {
			err = fmt.Errorf("%w: the reply has %d bytes, and the limit is %d", game.ErrFault, len(reply.Text), maxReplyBytes)
		}
		if errors.Is(err, game.ErrFault) {
			e.note(&e.noted.Faults, err.Error())
			reply.Text, err = "", nil
		}
		if reply.Written != nil && err == nil {
			e.note(&e.noted.Written, *reply.Written)
		}
		if e.calls++; !e.learning {
			reply.Probabilities = nil
		}
		return reply, err
	}
}

func (e *episode) note(byCall *map[int]string, text string) {
	if *byCall == nil {
		*byCall = map[int]string{}
	}
	(*byCall)[e.calls] = text
}

func (e *episode) Episode() Entry {
	played := e.State.Episode()
	return Entry{game.With(e.noted, played), e.game.Outcome(played)}
}
