package prompt

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/model"
)

func drawBoard(t *testing.T, index int) boards.Board {
	t.Helper()
	main, err := boards.Named("main")
	if err != nil {
		t.Fatal(err)
	}
	board, err := main.Draw(boards.Validation, 1, index)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// secondTurn is what seat 1 sees after seat 0 has written a record.
func secondTurn(t *testing.T, board boards.Board, record string) conductor.Observation {
	t.Helper()
	game, err := conductor.New(conductor.DefaultRules(), board, 0, 1)
	if err != nil {
		t.Fatal(err)
	}
	game.Apply(conductor.Reply{Text: record})
	if call := game.Episode().Calls[0]; !call.Legal() {
		t.Fatal(call.Reason)
	}
	return game.Observe()
}

func (l Layout) promptOf(seen conductor.Observation) (prompt model.Sequence) {
	draft := l.NewDraft(seen)
	draft.Prompt(&prompt)
	draft.Last(&prompt)
	return prompt
}

func firstOf(cells boards.CellSet) boards.Cell { return slices.Collect(cells.All())[0] }

func TestAPromptIgnoresThePartnersPrivateState(t *testing.T) {
	ignoresPrivateState(t, Aligned.promptOf)
	ignoresPrivateState(t, Plain.promptOf)
}

func ignoresPrivateState(t *testing.T, promptOf func(conductor.Observation) model.Sequence) {
	t.Helper()
	board := drawBoard(t, 0)
	other := board
	other.Scale[0], other.Seen[0] = 1+board.Scale[0]/2, ^board.Seen[0]
	for c := range (^board.Seen[1]).All() {
		other.Table[c] = 99 - board.Table[c]
	}
	prompt := promptOf(secondTurn(t, board, "01234567 r0p0?"))
	if !reflect.DeepEqual(prompt, promptOf(secondTurn(t, other, "76543210 r0p0?"))) {
		t.Error("the partner's cells, scale or candidate reach the prompt")
	}

	cell := firstOf(board.Seen[0] &^ board.Seen[1])
	statement := conductor.Statement{Cell: cell, Shown: board.View(0).Shown[cell]}
	for _, public := range []string{"01234567 propose r0p0?", "01234567 r0p0? " + statement.String(), "01234567 r0p1?"} {
		if reflect.DeepEqual(prompt, promptOf(secondTurn(t, board, public))) {
			t.Errorf("%q does not reach the prompt", public)
		}
	}
}

func TestAStatedNumberChangesOnlyItsOwnCellUnlessItSetsTheScale(t *testing.T) {
	board := drawBoard(t, 1)
	seen := secondTurn(t, board, "01234567")
	news := slices.Collect((^board.Seen[1]).All())[:2]
	prompts := make([]model.Sequence, 2)
	for i, shown := range []int{100, 300} {
		seen.Transcript[0].Statements = []conductor.Statement{{Cell: news[0], Shown: 500}, {Cell: news[1], Shown: shown}}
		prompts[i] = Aligned.promptOf(seen)
	}
	for position := range prompts[0].Len() {
		if same := slices.Equal(prompts[0].Features(position), prompts[1].Features(position)); same == (position == int(news[1])) {
			t.Errorf("position %d: unchanged is %t", position, same)
		}
	}
}

func TestOnlyTheAlignedLayoutRelatesTheTwoScales(t *testing.T) {
	board := drawBoard(t, 1)
	seen := secondTurn(t, board, "01234567")
	news, common := firstOf(^board.Seen[1]), firstOf(board.Seen[1])
	seen.View.Shown[common] = 50
	for layout, want := range map[Layout][]boards.Cell{Aligned: {news}, Plain: {common}} {
		var prompts [2]model.Sequence
		for i, shown := range []int{300, 450} {
			seen.Transcript[0].Statements = []conductor.Statement{{Cell: news, Shown: 500}, {Cell: common, Shown: shown}}
			prompts[i] = layout.promptOf(seen)
		}
		var changed []boards.Cell
		for position := range prompts[0].Len() {
			if !slices.Equal(prompts[0].Features(position), prompts[1].Features(position)) {
				changed = append(changed, boards.Cell(position))
			}
		}
		if !slices.Equal(changed, want) {
			t.Errorf("layout %d: the number told for %v changes %v, want %v", layout, common, changed, want)
		}
	}
}

func TestEachPriceReachesThePlainLayoutsTurnAndNoCell(t *testing.T) {
	seen := secondTurn(t, drawBoard(t, 0), "01234567")
	usual := Plain.promptOf(seen)
	for _, prices := range []conductor.Prices{
		{Statement: 7, Question: 5, Proposal: 8}, {Statement: 8, Question: 6, Proposal: 8}, {Statement: 8, Question: 5, Proposal: conductor.Unlimited},
	} {
		seen.Allowed.Prices = prices
		other := Plain.promptOf(seen)
		for position := range boards.Cells + 1 {
			if same := slices.Equal(usual.Features(position), other.Features(position)); same != (position < boards.Cells) {
				t.Errorf("%+v: that position %d is unchanged is %t", prices, position, same)
			}
		}
	}
}

func TestADraftWritesWhatItsTokensSay(t *testing.T) {
	board := drawBoard(t, 2)
	seen := secondTurn(t, board, "01234567 propose")
	mine, unseen := firstOf(board.Seen[1]), firstOf(^board.Seen[1])
	var candidate []Token
	for reviewer := boards.Size - 1; reviewer >= 0; reviewer-- {
		candidate = append(candidate, CellToken(boards.CellAt(reviewer, (reviewer+1)%boards.Size)))
	}
	after := func(rest ...Token) []Token { return slices.Concat(candidate, rest) }
	counter, reject := MoveToken(conductor.RejectAndPropose), MoveToken(conductor.Reject)

	for reason, tokens := range map[string][]Token{
		"":             after(counter, Ask, CellToken(unseen), Say, CellToken(mine), End),
		"untrue":       after(reject, Say, CellToken(unseen), End),
		"out of order": after(MoveToken(conductor.Propose), End),
		"over budget":  after(slices.Concat([]Token{reject}, slices.Repeat([]Token{Say, CellToken(mine)}, 5), []Token{End})...),
		"malformed":    after(reject, CellToken(mine)),
		"incomplete":   slices.Concat(candidate[:7], []Token{candidate[0], reject, End}),
	} {
		draft := Plain.NewDraft(seen)
		for _, token := range tokens {
			draft.Write(token)
		}
		record, err := conductor.ParseRecord(draft.Text())
		if err == nil {
			err = seen.Check(record)
		}
		if draft.Part() != Finished || (err == nil) != (reason == "") || err != nil && !strings.HasPrefix(err.Error(), reason) {
			t.Errorf("%q gave %v, want %q", draft.Text(), err, reason)
		}
		if reason == "" && (record.Candidate != boards.Matching{1, 2, 3, 4, 5, 6, 7, 0} || !reflect.DeepEqual(record, draft.Record())) {
			t.Errorf("%q reads as %v", draft.Text(), record)
		}
		if read := Tokens(draft.Text()); reason != "malformed" && !slices.Equal(read, tokens) {
			t.Errorf("%q is read back as %v, want %v", draft.Text(), read, tokens)
		}
	}
}

func TestARecordThatNeverEndsIsCutOffAndIllegal(t *testing.T) {
	draft := Plain.NewDraft(secondTurn(t, drawBoard(t, 0), "01234567"))
	for reviewer := range boards.Size {
		draft.Write(CellToken(boards.CellAt(reviewer, reviewer)))
	}
	draft.Write(MoveToken(conductor.None))
	for i := 0; draft.Part() != Finished; i++ {
		draft.Write([]Token{Ask, CellToken(0)}[i%2])
	}
	if _, err := conductor.ParseRecord(draft.Text()); err == nil {
		t.Error("the cut record is read as whole")
	}
}
