package code

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/code/notation"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/model"
)

// Study is the code study.
var Study = studies.New(studies.About{
	Name: "code", Question: "Do two models find a shorthand of their own when each token has a price?",
	Method: "A reader gets a message and a job that the writer does not know, and scores 1 if it does the job exactly. All readers have equal training. " +
		"The learned code comes from a writer that practised with its reader, and paid for each token. Prose is remarks, and data is numbers.",
	Terms: []game.Term{
		{Name: "english, fixed", Meaning: "One remark is “Reviewer 3 is strongest.” or “+3”, and one cell “Reviewer 3 fits paper 5 at 049.” or “35049”."},
		{Name: "learned", Meaning: "A writer and the reader that it practised with."},
		{Name: "crossed", Meaning: "That writer with the reader of another seed."},
		{Name: "outsider", Meaning: "That writer with the reader that knows only English."},
		{Name: "clipped", Meaning: "The fixed code less its last token: a control that must lose."},
		{Name: "message tokens", Meaning: "The length of the message, in words, digits and marks."},
		{Name: "reward", Meaning: "The score less the price of the message."},
	},
}, codeGame, defaults)

// Settings are the study's design.
type Settings struct {
	studies.Sample
	// Seeds is how many times everything is trained afresh.
	Seeds int `json:"seeds" toml:"seeds"`
	// Price is what each token of a message takes from the reward, where a right answer is worth 1.
	Price float64 `json:"price" toml:"price"`
	// Cells is how many a data message holds.
	Cells int `json:"cells" toml:"cells"`
	// The rest are the same for every model. Each generation has PracticeSteps.
	Width         int     `json:"width" toml:"width"`
	Layers        int     `json:"layers" toml:"layers"`
	Rate          float64 `json:"rate" toml:"rate"`
	TeachingSteps int     `json:"teaching_steps" toml:"teaching_steps"`
	Generations   int     `json:"generations" toml:"generations"`
	PracticeSteps int     `json:"practice_steps" toml:"practice_steps"`
}

func defaults(choice studies.Choice) Settings {
	s := Settings{
		Sample: choice.Sample(1200, 3000), Seeds: 3, Price: 0.02, Cells: 3,
		Width: 32, Layers: 2, Rate: 0.01, TeachingSteps: 200, Generations: 16, PracticeSteps: 32,
	}
	if choice.Quick {
		s.Seeds = 2
	}
	return s
}

func (s Settings) shape() model.Shape {
	return model.Shape{Width: s.Width, Layers: s.Layers, Experts: 2, ExpertWidth: s.Width, Vocabulary: len(alphabet), Features: featureCount}
}

// Validate reports the first setting that is out of range.
func (s Settings) Validate() error {
	const mostSteps = 10_000 // a generation's errands and drafts are held in memory
	return cmp.Or(s.Sample.Validate(), settings.At("settings", s.shape().Validate()),
		settings.Between("settings.seeds", s.Seeds, 2, 10),
		settings.Between("settings.price", s.Price, 0, 1),
		settings.Between("settings.cells", s.Cells, 1, mostCells),
		settings.Require(s.Rate > 0 && s.Rate <= 1, "settings.rate", "must be above 0, and at most 1"),
		settings.Between("settings.teaching_steps", s.TeachingSteps, 1, mostSteps),
		settings.Between("settings.generations", s.Generations, 1, 100_000),
		settings.Between("settings.practice_steps", s.PracticeSteps, 1, mostSteps))
}

// The arms beside the codes' own.
const (
	crossed  = "crossed"
	outsider = "outsider"
	clipped  = "clipped"
)

func arm(name string, kind notation.Kind) string { return name + "-" + string(kind) }

const (
	messageTokens game.Measure = "message_tokens"
	cost          game.Measure = "million_multiply_adds"
)

// Plan sets the learned code against English and the fixed code, and its reader against those of other seeds.
func (s Settings) Plan() studies.Plan {
	p := studies.Plan{
		Boards: []game.Boards{s.Main("code", boards.Test, s.Boards)}, Seeds: s.Seeds,
		Measures: []game.Measure{game.Score, messageTokens, game.Reward, cost},
	}
	for _, kind := range notation.Kinds {
		for _, name := range []string{english, fixed, learned, crossed, outsider, clipped} {
			p.Arms = append(p.Arms, arm(name, kind))
		}
		own, on := arm(learned, kind), "on "+string(kind)+", "
		saves := func(says, control string) evaluation.Claim {
			return studies.Claim(on+"the learned code is shorter than "+says+" and loses nothing",
				studies.Over(messageTokens, arm(control, kind), own), studies.NoWorse(game.Score, own, arm(control, kind)))
		}
		p.Claims = append(p.Claims, saves("English", english), saves("the fixed code", fixed),
			studies.Claim(on+"the readers of other seeds understand it as well as its own", studies.NoWorse(game.Score, arm(crossed, kind), own)))
	}
	return p
}

// place returns where a seed's pair for a code is in the team.
func place(code string, seed int) int { return seed*len(codes) + slices.Index(codes, code) }

// stranger returns the seed whose reader gets another's message on a board. The others take turns.
func (s Settings) stranger(seed, board int) int {
	return (seed + 1 + board/2%(s.Seeds-1)) % s.Seeds // in twos, so that each meets both views
}

// Rules returns an arm's rules for one seed.
func (s Settings) Rules(seedArm string, board int) Rules {
	name, seed := studies.SplitArm(seedArm)
	name, kind, _ := strings.Cut(name, "-")
	r := Rules{Code: learned, Kind: notation.Kind(kind), Cells: s.Cells, Writer: place(learned, seed)}
	switch name {
	case crossed:
		r.Reader = place(learned, s.stranger(seed, board))
	case outsider:
		r.Reader = place(english, seed)
	case clipped:
		r.Code, r.Reader, r.Clipped = fixed, place(fixed, seed), true
	default:
		r.Code, r.Reader = name, place(name, seed)
	}
	return r
}

// Prepare trains each pair that the folder lacks.
func (s Settings) Prepare(ctx context.Context, w studies.Workspace) (team evaluation.Team, _ error) {
	for seed := range s.Seeds {
		for _, code := range codes {
			trained, err := store.Once(pairFile(w.Dir, code, seed), pairFormat, func() (pair, error) { return s.train(ctx, w, code, seed) })
			if err != nil {
				return nil, err
			}
			ready, err := newPlayer(trained)
			if err != nil {
				return nil, err
			}
			team = append(team, ready)
		}
	}
	return team, nil
}

// Measure counts a message's tokens from its text, whatever a reply says that it cost.
func (s Settings) Measure(_ match, d Delivery) studies.Values {
	outcome, length := rulebook{}.Outcome(d), float64(len(encode(d.Message)))
	return studies.Values{
		game.Score: outcome.Score, messageTokens: length, game.Reward: outcome.Score - float64(s.Price*length),
		cost: float64(outcome.Cost().MultiplyAdds) / 1e6,
	}
}
