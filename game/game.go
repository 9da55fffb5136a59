package game

// A Game is one cooperative problem, with boards B, rules R, observations O and episodes E.
type Game[B, R, O, E any] interface {
	// Name is what --game and stored folders call it.
	Name() string
	Seats() int
	// Boards gives the game's instances. Most games return a [Generator].
	Boards() Source
	// Rules returns the default rules: the [Treatment], from which other arms are derived. If R has
	// the method Validate() error, no episode is played under rules that it refuses.
	Rules() R
	Start(match Match[B, R]) (State[O, E], error)
	// Outcome reads an episode, finished or not.
	Outcome(episode E) Outcome
}

// A Match is all that decides an episode, apart from the players.
type Match[B, R any] struct {
	Board B `json:"board"`
	// Index is the board's place in its set.
	Index int `json:"index"`
	Rules R   `json:"rules"`
	// Opener is the seat that moves first. Seats take turns to open, board by board.
	Opener int `json:"opener"`
	// Seed is for any draws of the game's own. It is the same in all arms.
	Seed uint64 `json:"seed"`
	// Learning is set in self-play, whose replies keep their probabilities. Those would be the bulk of an evaluation's log.
	Learning bool `json:"learning,omitempty"`
	// Given are the episode's first replies, for which no player is asked. A game need not look at them.
	Given []Reply `json:"given,omitempty"`
}

// A State is one episode in progress: a pure state machine, which the same replies
// always take to the same episode.
type State[O, E any] interface {
	// Turn returns the seat to reply, unless the episode is over. Seats may come in any order.
	Turn() (seat int, over bool)
	// Observe returns all that this seat may know. O should have no room for another's secrets.
	Observe() O
	// Apply plays the seat's reply. An illegal one is no error: it is logged with its reason.
	Apply(reply Reply)
	// Episode returns the log so far, which later replies must leave as it is.
	Episode() E
}

// A Reply is a player's output for one call.
type Reply struct {
	Text string
	Cost Cost
	// Written, if not nil, is what an outside player wrote before it was cleaned up into Text.
	Written *string
	// Cut is set if a limit on tokens ended the reply. Its Text is then empty, since it may be half of another move.
	Cut bool
	// Probabilities optionally holds the probability of each token that a model drew, for self-play to learn from.
	Probabilities []float32
	// Confidence is a model's confidence in its answer, where a game asks for it.
	Confidence float32
}

// Cost is work counted as if nothing were cached. It is never timed.
type Cost struct {
	// Calls is at least 1 for each reply.
	Calls         int `json:"calls"`
	TokensRead    int `json:"tokens_read"`
	TokensWritten int `json:"tokens_written"`
	// Bytes is what the speaker paid. The game counts it, whatever a reply says.
	Bytes        int   `json:"bytes"`
	MultiplyAdds int64 `json:"multiply_adds"`
}

// Add returns the sum of two costs.
func (c Cost) Add(other Cost) Cost {
	c.Calls += other.Calls
	c.TokensRead += other.TokensRead
	c.TokensWritten += other.TokensWritten
	c.Bytes += other.Bytes
	c.MultiplyAdds += other.MultiplyAdds
	return c
}
