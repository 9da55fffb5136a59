package actors

import (
	"context"
	"fmt"

	"github.com/asynkron/protoactor-go/actor"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/game/batching"
)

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
func Play[O, R any](
	ctx context.Context,
	job Job,
	machines Machines[R],
	start func(index int) (game.State[O, R], []game.Actor[O], error),
	collect func(index int, result R, failure error) error,
) error {
	newConductor := func(ctx context.Context) actor.Actor { return &conductor[O, R]{ctx: ctx, wait: job.Wait, start: start} }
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
type call[O any] struct {
	player      game.Actor[O]
	observation O
}

// answer is a seat's reply to a call.
type answer struct {
	reply game.Reply
	err   error
}

// A conductor is a worker that plays one episode at a time. Its seats are its
// children, and stay from one episode to the next.
type conductor[O, R any] struct {
	ctx   context.Context
	wait  func(context.Context, int) error
	start func(int) (game.State[O, R], []game.Actor[O], error)
	seats []*actor.PID

	index   int
	state   game.State[O, R]
	players []game.Actor[O]
	acting  int
}

func (d *conductor[O, R]) Receive(c actor.Context) {
	defer keepStack()
	switch message := c.Message().(type) {
	case assignment:
		if d.index = message.index; d.wait != nil {
			if err := d.wait(d.ctx, d.index); err != nil {
				c.Request(c.Parent(), outcome[played[R]]{index: d.index, err: err})
				return
			}
		}
		d.proceed(c, d.begin)
	case answer:
		d.proceed(c, func() any { return d.apply(message) })
	}
}

// HandleFailure passes a seat's panic up, because its player may have used up
// random draws: only the whole episode can be done again to the same effect.
func (*conductor[O, R]) HandleFailure(_ *actor.ActorSystem, tree actor.Supervisor, _ *actor.PID, _ *actor.RestartStatistics, reason, message any) {
	tree.EscalateFailure(reason, message)
}

// proceed runs a step of the game on one of the job's cores. The step returns a call
// or an outcome, which is sent only once the core is free, since a seat may need it.
func (d *conductor[O, R]) proceed(c actor.Context, step func() any) {
	var message any
	batching.OnCore(d.ctx, func() { message = step() })
	if _, calls := message.(call[O]); !calls {
		c.Request(c.Parent(), message)
		return
	}
	for len(d.seats) < len(d.players) {
		d.seats = append(d.seats, c.Spawn(actor.PropsFromFunc(seat[O](d.ctx), inline)))
	}
	c.Send(d.seats[d.acting], message)
}

func (d *conductor[O, R]) begin() any {
	var err error
	if d.state, d.players, err = d.start(d.index); err != nil {
		return outcome[played[R]]{index: d.index, err: err}
	}
	return d.callNext()
}

func (d *conductor[O, R]) apply(a answer) any {
	if a.err != nil {
		return d.end(fmt.Errorf("seat %d: %w", d.acting, a.err))
	}
	d.state.Apply(a.reply)
	return d.callNext()
}

func (d *conductor[O, R]) callNext() any {
	acting, over := d.state.Turn()
	if over {
		return d.end(nil)
	}
	d.acting = acting
	return call[O]{d.players[acting], d.state.Observe()}
}

func (d *conductor[O, R]) end(failure error) any {
	return outcome[played[R]]{index: d.index, result: played[R]{d.state.Episode(), failure}}
}

// seat returns the actor that a player acts in.
func seat[O any](ctx context.Context) actor.ReceiveFunc {
	return func(c actor.Context) {
		defer keepStack()
		if called, ok := c.Message().(call[O]); ok {
			reply, err := called.player(ctx, called.observation)
			c.Send(c.Parent(), answer{reply, err})
		}
	}
}
