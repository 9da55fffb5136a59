package agents

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/frugal/frugal/conductor"
)

// An Agent writes records. It keeps no state between calls, since all that it
// may know is in the observation, and it is safe for concurrent use.
type Agent interface {
	// Name identifies the player in results.
	Name() string
	// Act makes one call. Drawing only from random keeps a run repeatable.
	//
	// An error is an outage, which fails the episode and is nobody's move, unless it
	// wraps [ErrFault]. A bad record is no error: return its text, and the Conductor rules on it.
	Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error)
}

// ErrFault is wrapped by an error that is the player's own doing, such as a crash or
// running out of tokens. The call counts as an illegal reply, and the episode is scored.
var ErrFault = errors.New("the player's own fault")
