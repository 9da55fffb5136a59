package guest

import (
	"context"
	_ "embed" // for the default template
	"math/rand/v2"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/dialop"
)

//go:embed dialop.tmpl
var dialOpTemplate string

var freeText = dialect{dialOpTemplate, func() (situations []any, err error) {
	game := dialop.NewGame(trialBoard, 0, nil)
	proposal := dialop.Action{Move: dialop.Propose, Proposal: new(trialMatching)}
	for _, reply := range []string{"[message] Hello", "Hello", proposal.String(), "[reject]"} {
		situations = append(situations, namedSituationOf(game.Observe()))
		game.Apply(conductor.Reply{Text: reply})
	}
	return append(situations, namedSituationOf(game.Observe())), nil
}}

// ReadDialOpPrompt is [ReadPrompt] for DialOp's own rules.
func ReadDialOpPrompt(path string) (*Prompt, error) { return freeText.read(path) }

// DialOp is a guest under DialOp's own rules. Its prompt comes from [ReadDialOpPrompt].
type DialOp struct{ *Guest }

// Act makes one call. The game itself strips reasoning, and counts that as clean-up.
func (d DialOp) Act(ctx context.Context, seen dialop.Observation, random *rand.Rand) (conductor.Reply, error) {
	response, err := d.call(ctx, namedSituationOf(seen), random)
	if response.Cut {
		response.Text = ""
	}
	return conductor.Reply{Text: response.Text, Cost: costOf(response)}, err
}

// A namedSituation is to DialOp's rules what a situation is to the Conductor's.
type namedSituation struct {
	Reviewers  []string    `json:"reviewers"`
	Papers     []string    `json:"papers"`
	View       []namedCell `json:"view"`
	Transcript []line      `json:"transcript"`
	Pending    bool        `json:"pending"`
	TurnsLeft  int         `json:"turns_left"`
}

type namedCell struct {
	Reviewer string `json:"reviewer"`
	Paper    string `json:"paper"`
	Shown    int    `json:"shown"`
}

// A line has the text of a legal reply, or the reason why this seat's own was not.
type line struct {
	Own    bool   `json:"own"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

func namedSituationOf(seen dialop.Observation) namedSituation {
	s := namedSituation{
		Reviewers: dialop.Reviewers[:], Papers: dialop.Papers[:], View: []namedCell{},
		Pending: seen.Pending != nil, TurnsLeft: seen.TurnsLeft,
		Transcript: each(seen.Transcript, func(heard dialop.Heard) line {
			if heard.Reason != "" {
				return line{Own: heard.Own, Reason: heard.Reason}
			}
			return line{Own: heard.Own, Text: heard.Action.String()}
		}),
	}
	for c := range seen.View.Seen.All() {
		s.View = append(s.View, namedCell{dialop.Reviewers[c.Reviewer()], dialop.Papers[c.Paper()], seen.View.Shown[c]})
	}
	return s
}
