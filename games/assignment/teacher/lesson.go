package teacher

import (
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/selfplay"
)

// drawRules picks a call's rules. If the prompt has the prices, half of all calls
// get each price drawn apart, from half to twice its own.
func drawRules(layout prompt.Layout, among []any, r *rand.Rand) conductor.Rules {
	rules := among[r.IntN(len(among))].(conductor.Rules)
	if layout == prompt.Plain && r.IntN(2) == 0 {
		for _, price := range [...]*int{&rules.Prices.Statement, &rules.Prices.Question, &rules.Prices.Proposal} {
			least, most := max(*price/2, 1), min(2**price, conductor.Unlimited)
			*price = least + r.IntN(most-least+1)
		}
	}
	return rules
}

// Lesson plays a board with random speech and moves, and picks one call of it.
func (Teacher) Lesson(number int, on any, rules []any, silent bool, r *rand.Rand) (selfplay.Sample, error) {
	layout, board := prompt.Layout(number), on.(boards.Board)
	game, err := conductor.New(drawRules(layout, rules, r), board, r.IntN(2), r.Uint64())
	if err != nil {
		return nil, err
	}
	t := extra{layout: layout, random: r, eagerness: 0.2 + float64(0.7*r.Float64())}
	var picked sample
	for weights := 0; ; {
		seat, over := game.Turn()
		if over {
			return &picked, nil
		}
		seen := game.Observe()
		if silent {
			seen.Transcript = nil
		}
		held := board.Known(board.Seen[seat] | told(&seen))
		tokens, text := t.write(&seen, held)
		// A call that has been told something has more to teach, and counts double.
		weight := 1 + min(told(&seen).Len(), 1)
		if weights += weight; r.IntN(weights) < weight {
			picked = sample{layout: layout, seen: seen, table: held, tokens: tokens, lossWeights: supervisedWeights[layout]}
		}
		game.Apply(conductor.Reply{Text: text})
	}
}

// told returns the cells that the partner has stated.
func told(seen *conductor.Observation) (cells boards.CellSet) {
	for _, message := range seen.Transcript {
		for _, s := range message.Statements {
			if !message.Own {
				cells = cells.With(s.Cell)
			}
		}
	}
	return cells
}

// An extra is a random player, which writes the records that lead up to a sample. Its own choices
// are never a target.
type extra struct {
	layout prompt.Layout
	random *rand.Rand
	// eagerness is the probability of stating a cell, or declining to accept, without
	// a draw. It varies, so that long records and late turns are met too.
	eagerness float64
}

// eagerTokens is a record with eight statements, beyond which eagerness only costs time.
const eagerTokens = boards.Size + 1 + 2*8

func (t extra) write(seen *conductor.Observation, held boards.Table) ([]prompt.Token, string) {
	draft, tokens := t.layout.NewDraft(*seen), t.candidate(held)
	for _, token := range tokens {
		draft.Write(token)
	}
	for draft.Part() != prompt.Finished {
		legal := options(draft, seen)
		if len(tokens) < eagerTokens && t.random.Float64() < t.eagerness {
			legal = slices.DeleteFunc(legal, func(token prompt.Token) bool { return token == prompt.MoveToken(conductor.Accept) })
			if slices.Contains(legal, prompt.Say) {
				legal = []prompt.Token{prompt.Say}
			}
		}
		token := legal[t.random.IntN(len(legal))]
		draft.Write(token)
		tokens = append(tokens, token)
	}
	return tokens, draft.Text()
}

// candidate solves a noisy table and lists the cells roughly from the highest
// down. The noise gives samples a mistake to recover from, and later calls an
// earlier candidate that is worth revising.
func (t extra) candidate(held boards.Table) []prompt.Token {
	const maxNoise = 100
	noise := 2 + t.random.IntN(maxNoise)
	for c := range held {
		held[c] += uint8(t.random.IntN(noise))
	}
	best, _ := held.Best()
	cells := slices.Collect(best.Cells().All())
	t.random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	slices.SortStableFunc(cells, func(a, b boards.Cell) int { return int(held[b]) - int(held[a]) })

	tokens := make([]prompt.Token, len(cells), 2*len(cells))
	for i, c := range cells {
		tokens[i] = prompt.CellToken(c)
	}
	return tokens
}
