package game

import (
	"math/rand/v2"
)

// Randomised is a game that can draw a legal reply at random. That gives it the player
// scripted:random, and lets gametest play it.
type Randomised[O any] interface {
	Random(seen O, random *rand.Rand) string
}

// Treatment names the arm with which the others are compared, and a game's only arm unless it is [Armed].
const Treatment = "T-dialogue"

// An Arm is one condition of an experiment: a name for one value of the rules.
type Arm[R any] struct {
	Name  string `json:"name"`
	Rules R      `json:"rules"`
}

// Armed is a game with several arms.
type Armed[R any] interface {
	// Arms derives the arms from the treatment's rules. The usual ones are played unless others are named.
	Arms(base R) (usual, further []Arm[R])
}

// Budgeted is a game whose speech has a budget, and so a ladder.
type Budgeted[R any] interface {
	// At returns the rules at a step of the [Ladder].
	At(rules R, step Step) R
}

// Scripted is a game with baseline players of its own.
type Scripted interface {
	// Scripts has each player under its name, without [ScriptPrefix].
	Scripts() map[string]Player
}

// Learned is a game that has members: players with weights, which are read from files.
// One that is an encoding.BinaryMarshaler can be sent to workers.
type Learned interface {
	// Builtins lists the members that need no file, the default first.
	Builtins() []string
	Builtin(name string) (Player, error)
	// Load reads a member's file, and Decode the bytes of one.
	Load(path string) (Player, error)
	Decode(file []byte) (Player, error)
}

// Caster is a game that decides for itself which player of a team takes which seat. Otherwise player i takes seat i.
type Caster[B, R, O any] interface {
	Cast(match Match[B, R], team []Player) ([]Actor[O], error)
}

// Prompted is a game that tells outside players its rules. Without it they get the observation as JSON.
type Prompted interface {
	// Prompt returns the default text/template, which is given the observation, or its situation.
	Prompt() string
}

// Situated is a game whose outside players get something other than its observation as it is.
type Situated[O any] interface {
	Situation(seen O) any
}

// Lenient is a game that respells an outside player's text before it is applied.
type Lenient interface {
	// CleanUp must add, drop and choose nothing of the record.
	CleanUp(text string) string
}

// Thinking is a game in which a thought is a move. An outside player's reasoning is otherwise taken out of its reply.
type Thinking interface {
	// IsThought reports whether a whole reply is that move. The game must keep it from the other seats.
	IsThought(text string) bool
}

// Checked is a game that can tell from an observation alone why a reply would be illegal.
// A person is then told so before it is sent, and loses no turn.
type Checked[O any] interface {
	Check(seen O, text string) error
}

// Revealed is a game with a way of its own to show the whole board, and the best decision, once the episode is over.
type Revealed[B, E any] interface {
	// Reveal returns lines of text.
	Reveal(board B, episode E) string
}

// Variant is a game that is another one under other rules, such as its benchmark's free text.
// '--game G --rules R' chooses it.
type Variant interface {
	Varies() (game, rules string)
}

// Exported is a game with a form of its own for 'frugal export'.
type Exported[B, R, E any] interface {
	// Line returns a value to encode as JSON.
	Line(match Match[B, R], entry Entry[E]) any
}

// Transcribed is a game with a table of its own for 'frugal replay'.
type Transcribed[E any] interface {
	Transcript(episode E) Transcript
}

// A Transcript is an episode as a terminal shows it.
type Transcript struct {
	Header []string
	Rows   [][]string
	// Ending says in a few words how a finished episode ended, and what it scored.
	Ending string
}

// Closed is a game that lists its endings, so that a misspelt one is refused.
type Closed interface {
	Endings() []string
}

// Guarded is a game with a rule that a registered claim's arm must meet.
type Guarded[B, R any] interface {
	// Admit says why no claim may be made about these rules on these boards.
	Admit(rules R, boards []B) error
}
