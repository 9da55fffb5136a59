package shorthand

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/code/notation"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/trainer"
)

// Study is the shorthand study.
var Study = studies.New(studies.About{
	Name: "shorthand", Question: "Does a terse code save anything from end to end?", Player: "the listener, in place of builtin:frozen",
	Method: "A trained model writes one seat's facts in a code, a copy reads them back, and the listener answers. The translated arms have English at each end " +
		"and shorthand between. Prose messages are mostly remarks, and data messages all numbers. Tokens are all that any model read or wrote.",
	Terms: []game.Term{
		{Name: "silence", Meaning: "The listener hears nothing."},
		{Name: "english, compact, shorthand", Meaning: "One cell is “Reviewer 3 fits paper 5 at 049.”, “r3p5=049” or “35049”."},
		{Name: "numbers exact, remarks exact", Meaning: "How often those arrived as they were meant."},
		{Name: "message tokens", Meaning: "The length of the message itself."},
		{Name: "translator tokens", Meaning: "All that the translating calls read and wrote."},
		{Name: "ratio", Meaning: "An arm's tokens over those of English."},
	},
}, shorthandGame, defaults)

// Settings are the study's design.
type Settings struct {
	studies.Sample
	// Listener is the player that answers with the numbers that arrived.
	Listener string `json:"listener" toml:"listener"`
	// Width, Layers and Training are the same for every scribe.
	Width    int              `json:"width" toml:"width"`
	Layers   int              `json:"layers" toml:"layers"`
	Training trainer.Schedule `json:"training" toml:"training"`
}

func defaults(choice studies.Choice) Settings {
	s := Settings{
		Sample: choice.Sample(500, 4000), Listener: cmp.Or(choice.Player, "builtin:frozen"), Width: 64, Layers: 2,
		Training: trainer.Schedule{Steps: 2000, Batch: 16, Shards: 2, Rate: 0.008, Warmup: 0.05, WeightDecay: 0.05, Rounds: 1},
	}
	if choice.Quick {
		s.Training.Steps = 600
	}
	return s
}

// Validate reports the first setting that is out of range.
func (s Settings) Validate() error {
	return cmp.Or(s.Sample.Validate(), settings.At("settings", s.shape(1).Validate()), settings.At("settings.training", s.Training.Validate()))
}

func arm(r route, k notation.Kind) string { return r.name + "-" + string(k) }

const (
	tokens        game.Measure = "tokens"
	messageTokens game.Measure = "message_tokens"
	translation   game.Measure = "translator_tokens"
	exactNumbers  game.Measure = "numbers_exact"
	exactRemarks  game.Measure = "remarks_exact"
	tokenized     game.Measure = "tokenized"
	cost          game.Measure = "million_multiply_adds"
)

// Plan sets the trained shorthand, with and without translators, against English and the compact notation.
func (s Settings) Plan() studies.Plan {
	p := studies.Plan{
		Boards: []game.Boards{s.Main("shorthand", boards.Test, s.Boards)}, Arms: []string{silence.name}, Players: []string{s.Listener},
		Measures: []game.Measure{game.Score, exactNumbers, exactRemarks, messageTokens, translation, tokens, cost},
	}
	for _, k := range notation.Kinds {
		for _, r := range routes {
			p.Arms = append(p.Arms, arm(r, k))
		}
	}
	saves := func(says, terse, plain string) evaluation.Claim {
		return studies.Claim(says, studies.Over(tokens, plain, terse), studies.NoWorse(game.Score, terse, plain), studies.NoWorse(exactNumbers, terse, plain))
	}
	p.Claims = []evaluation.Claim{
		saves("on prose, shorthand takes fewer tokens than English and loses nothing", "shorthand-prose", "english-prose"),
		saves("on data, shorthand takes fewer tokens than English and loses nothing", "shorthand-data", "english-data"),
		saves("on data, shorthand takes fewer tokens than the compact notation and loses nothing", "shorthand-data", "compact-data"),
		saves("on prose, shorthand saves tokens even with translators", "translated-prose", "english-prose"),
		saves("on data, shorthand saves tokens even with translators", "translated-data", "english-data"),
	}
	return p
}

// Rules returns an arm's rules, which are the same on every board.
func (Settings) Rules(arm string, _ int) Rules {
	if route, k, speaks := strings.Cut(arm, "-"); speaks {
		return Rules{route, notation.Kind(k)}
	}
	return Rules{}
}

// Prepare trains a scribe for each route.
func (s Settings) Prepare(ctx context.Context, w studies.Workspace) (evaluation.Team, error) {
	team := slices.Clone(w.Players)
	for _, r := range routes {
		scribe, err := s.train(ctx, w, r)
		if err != nil {
			return nil, err
		}
		team = append(team, scribe)
	}
	return team, nil
}

// Measure charges every token that any model read or wrote, the translators' and the listener's too.
func (s Settings) Measure(m match, r Relay) studies.Values {
	g, err := start(m)
	v, vocabularyErr := sharedVocabulary()
	if cmp.Or(err, vocabularyErr) != nil || len(r.Calls) != g.legs()+1 {
		return nil
	}
	countedAlike := true
	for _, call := range r.Calls[:g.legs()] {
		countedAlike = countedAlike && call.Cost.TokensRead == 1+len(v.Encode(g.Observe().text))
		g.Apply(game.Reply{Text: call.Text})
	}
	values := studies.Values{
		game.Score: r.Score, translation: 0, messageTokens: 0, tokenized: studies.OneIf(countedAlike),
		exactNumbers: arrived(g.sent.Statements, g.received().Statements), exactRemarks: arrived(g.sent.Remarks, g.received().Remarks),
	}
	var total game.Cost
	for leg, call := range r.Calls {
		if total = total.Add(call.Cost); leg > 0 && leg < g.legs()-1 {
			values[translation] += float64(call.Cost.TokensRead + call.Cost.TokensWritten)
		}
		if leg == g.legs()/2-1 {
			values[messageTokens] = float64(call.Cost.TokensWritten)
		}
	}
	values[tokens], values[cost] = float64(total.TokensRead+total.TokensWritten), float64(total.MultiplyAdds)/1e6
	return values
}

// Conclude checks that every text was read as the one tokenizer cuts it, and that English
// beats silence. It pairs each arm's tokens with English's.
func (s Settings) Conclude(dir string, measured evaluation.Measurements, r *studies.Result) (err error) {
	if err := checkScribes(dir); err != nil {
		return err
	}
	table := studies.Table{
		Name: "tokens", Caption: "Each arm's tokens in an episode less those of English, paired by board, with a 95% interval.",
		Header: []string{"arm", "difference", "low", "high", "ratio"},
	}
	r.Check = studies.Check{Says: "messages are written and read token by token under one tokenizer, and English beats silence"}
	r.Check.Passed = !slices.ContainsFunc(r.Order, func(arm string) bool { return slices.Contains(measured[arm][tokenized], 0) })
	r.AddFigure("training_examples", func(arm string) float64 {
		return studies.OneIf(arm != silence.name) * float64(s.Training.Steps*s.Training.Batch)
	})
	var found []string
	for _, k := range notation.Kinds {
		plain := measured[arm(routes[0], k)]
		for _, other := range routes[1:] {
			saved, pairErr := r.Statistics().Paired(measured[arm(other, k)][tokens], plain[tokens])
			table.Add([]string{arm(other, k)}, saved.Mean, saved.Low, saved.High, studies.Mean(measured[arm(other, k)][tokens])/studies.Mean(plain[tokens]))
			err = errors.Join(err, pairErr)
		}
		lead, pairErr := r.Statistics().Paired(plain[game.Score], measured[silence.name][game.Score])
		r.Check.Passed, found, err = r.Check.Passed && lead.Low > 0, append(found, fmt.Sprintf("%v on %s", lead, k)), errors.Join(err, pairErr)
	}
	r.Check.Found, r.Tables = strings.Join(found, ", and "), []studies.Table{table}
	return err
}

// arrived returns the share of what was sent that is among what was received, or NaN if nothing was.
func arrived[T comparable](sent, received []T) float64 {
	found := 0.0
	for _, fact := range sent {
		if slices.Contains(received, fact) {
			found++
		}
	}
	return found / float64(len(sent))
}
