package actors

import (
	"context"
	"fmt"

	"github.com/asynkron/protoactor-go/actor"
)

// A Game is the rules of one episode, with observations O, actions A and a
// result R. Seats may take their turns in any order.
type Game[O, A, R any] interface {
	// Turn returns the seat to act, unless the episode is over.
	Turn() (seat int, over bool)
	// Observe returns all that the seat to act may know.
	Observe() O
	// Apply plays that seat's action, legal or not.
	Apply(action A)
	// Result describes the episode so far.
	Result() R
}

// A Player sits in one seat for one episode. It sees nothing of the game but
// its observations. An error says that it could not answer at all.
type Player[O, A any] func(ctx context.Context, observation O) (A, error)

// Play plays an episode for each index of a job and hands the results to
// collect in index order.
//
// start sets up a fresh game and a player for each of its seats. After a panic
// in either it is called again, and the episode is played from its beginning.
//
// A player's error ends its episode and not the job: collect gets that error as
// failure, with the result as far as play went. An error from start or collect
// ends the job.
//
// machines, which may be nil, play some of the episodes elsewhere.
func Play[O, A, R any](
	ctx context.Context,
	job Job,
	machines Machines[R],
	start func(index int) (Game[O, A, R], []Player[O, A], error),
	collect func(index int, result R, failure error) error,
) error {
	newConductor := func(ctx context.Context) actor.Actor { return &conductor[O, A, R]{ctx: ctx, start: start} }
	return run(ctx, job, asPlayed(machines), newConductor, func(index int, episode played[R]) error {
		return collect(index, episode.result, episode.failure)
	})
}

// played is how an episode came out.
type played[R any] struct {
	result  R
	failure error
}

// asPlayed has machines answer as a conductor does.
func asPlayed[R any](machines Machines[R]) Machines[played[R]] {
	if machines == nil {
		return nil
	}
	return func(ctx context.Context, join func(Machine[played[R]])) {
		machines(ctx, func(m Machine[R]) {
			join(Machine[played[R]]{m.Cores, func(ctx context.Context, index int) (played[R], error) {
				result, err := m.Do(ctx, index)
				return played[R]{result: result}, err
			}})
		})
	}
}

// call asks a seat to have its player act.
type call[O, A any] struct {
	player      Player[O, A]
	observation O
}

// answer is a seat's reply to a call.
type answer[A any] struct {
	action A
	err    error
}

// A conductor is a worker that plays one episode at a time. Its seats are its
// children, and stay from one episode to the next.
type conductor[O, A, R any] struct {
	ctx   context.Context
	start func(int) (Game[O, A, R], []Player[O, A], error)
	seats []*actor.PID

	index   int
	game    Game[O, A, R]
	players []Player[O, A]
	acting  int
}

func (d *conductor[O, A, R]) Receive(c actor.Context) {
	defer keepStack()
	switch message := c.Message().(type) {
	case assignment:
		d.begin(c, message.index)
	case answer[A]:
		if message.err != nil {
			d.end(c, fmt.Errorf("seat %d: %w", d.acting, message.err))
			return
		}
		d.game.Apply(message.action)
		d.callNext(c)
	}
}

// HandleFailure passes a seat's panic up, because its player may have used up
// random draws: only the whole episode can be done again to the same effect.
func (*conductor[O, A, R]) HandleFailure(_ *actor.ActorSystem, tree actor.Supervisor, _ *actor.PID, _ *actor.RestartStatistics, reason, message any) {
	tree.EscalateFailure(reason, message)
}

func (d *conductor[O, A, R]) begin(c actor.Context, index int) {
	game, players, err := d.start(index)
	if err != nil {
		c.Request(c.Parent(), outcome[played[R]]{index: index, err: err})
		return
	}
	d.index, d.game, d.players = index, game, players
	for len(d.seats) < len(players) {
		d.seats = append(d.seats, c.Spawn(actor.PropsFromFunc(seat[O, A](d.ctx), inline)))
	}
	d.callNext(c)
}

func (d *conductor[O, A, R]) callNext(c actor.Context) {
	acting, over := d.game.Turn()
	if over {
		d.end(c, nil)
		return
	}
	d.acting = acting
	c.Send(d.seats[acting], call[O, A]{d.players[acting], d.game.Observe()})
}

func (d *conductor[O, A, R]) end(c actor.Context, failure error) {
	c.Request(c.Parent(), outcome[played[R]]{index: d.index, result: played[R]{d.game.Result(), failure}})
}

// seat returns the actor that a player acts in.
func seat[O, A any](ctx context.Context) actor.ReceiveFunc {
	return func(c actor.Context) {
		defer keepStack()
		if called, ok := c.Message().(call[O, A]); ok {
			action, err := called.player(ctx, called.observation)
			c.Send(c.Parent(), answer[A]{action, err})
		}
	}
}
