package tutor

import (
	"math"
	"slices"

	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/pupil"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/selfplay"
)

// A sample is one call, with what is to be learned from it.
type sample struct {
	seen   booking.Observation
	tokens []pupil.Token
	target target
}

// formWeight weighs the loss of a call's form against that of its candidate.
const formWeight = 2

// Played judges a call's candidate on the true preferences.
func (Tutor) Played(_ int, board, seen any, text string) selfplay.Sample {
	observation := seen.(booking.Observation)
	return &sample{observation, pupil.Tokens(text), target{board.(trip.Board).Preferences, playedScale}}
}

func (s *sample) values() *route.Values {
	return route.NewTown(s.seen.Sites).Held(s.target.preferences)
}

func (s *sample) Place() (turn int, tokens []pupil.Token, prefix any) {
	var prompt model.Sequence
	draft := pupil.NewDraft(&s.seen)
	draft.Prompt(&prompt)
	// Prompts that hash alike by chance are only learned from side by side.
	hash := random.Key(0, "prompt")
	for position := range draft.Items() {
		for _, f := range prompt.Features(position) {
			hash = hash*0x9e3779b97f4a7c15 + uint64(f.Index)<<32 + uint64(math.Float32bits(f.Value))
		}
	}
	return s.seen.Allowed.Turn, s.tokens, hash
}

func (s *sample) Grade(x *selfplay.Exam) float64 {
	if s.seen.Seat == booking.User {
		return math.NaN()
	}
	return quality(x, s.seen, s.values())
}

// Fill ends at the first illegal token, since nothing that follows one can be right.
func (s *sample) Fill(e *model.Example, policy selfplay.Policy) {
	draft := pupil.NewDraft(&s.seen)
	draft.Prompt(&e.Sequence)
	e.EndPrompt()

	var values *route.Values
	if s.seen.Seat == booking.Assistant {
		values = s.values()
	}
	var begun []int
	for i := 0; !draft.Finished(); i++ {
		draft.Last(&e.Sequence)
		var legal []pupil.Token
		if draft.Part() == pupil.CandidateSite {
			legal = s.target.addLoss(e, values, begun)
		} else {
			legal = options(draft, &s.seen)
			policy.AddLoss(e, legal, s.tokens[len(begun):], i-len(begun))
			if draft.Part() == pupil.SpeechWord {
				spent, _ := s.seen.Price(draft.Record())
				policy.ExploreSpeech(e, legal, pupil.Say, (s.seen.Allowed.Budget-spent)/s.seen.Allowed.Prices.Statement)
			}
		}
		addFormLoss(e, draft, legal)
		if i == len(s.tokens) || !slices.Contains(legal, s.tokens[i]) {
			return
		}
		if draft.Part() == pupil.CandidateSite {
			begun = append(begun, pupil.SiteOf(s.tokens[i]))
		}
		draft.Write(s.tokens[i])
	}
}

// addFormLoss accepts any legal token, and says that the prompt's items are copied and all else generated.
func addFormLoss(e *model.Example, draft *pupil.Draft, legal []pupil.Token) {
	var targets []model.Target
	var positions []int32
	for _, token := range legal {
		targets = append(targets, model.Target{Token: token, Weight: 1})
		if at := draft.Position(token); at >= 0 {
			positions = append(positions, int32(at))
		}
	}
	e.AddNLL(formWeight, targets...)
	e.Copy(positions...)
}
