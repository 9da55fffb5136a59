package dialop

import (
	"strings"
	"unicode"

	"github.com/frugal/frugal/boards"
)

// Reviewers names a board's rows, as the benchmark does.
var Reviewers = [boards.Size]string{
	"Ava Li", "Daniel Nguyen", "Sofia Patel", "Andrei Petrov", "Morgan Reed", "Joseph Santos", "Ethan Smith", "Noah Wilson",
}

// Papers names a board's columns, as the benchmark does.
var Papers = [boards.Size]string{"BLEU", "Electra", "GloVe", "GLUE", "LLaMA", "RoBERTa", "QuAC", "SWAG"}

// subtitles complete the titles, which the benchmark's own prompts spell out.
var subtitles = [boards.Size]string{
	"a Method for Automatic Evaluation of MT",
	"Pre-training Text Encoders as Discriminators",
	"Global Vectors for Word Representation",
	"A Multi-Task Benchmark and Analysis Platform for NLU",
	"Open and Efficient Foundation Language Models",
	"A Robustly Optimized BERT Pretraining Approach",
	"Question Answering in Context",
	"An Adversarial Dataset for Commonsense Inference",
}

// cellsByWords holds the words of every way to name a cell, and isName each word
// that names a reviewer or a paper. Nothing outside them is matched to anything.
var cellsByWords, isName = spellings()

func spellings() (cells map[string]boards.Cell, names map[string]bool) {
	cells, names = map[string]boards.Cell{}, map[string]bool{}
	for cell := range boards.Cell(boards.Cells) {
		reviewer, paper := words(Reviewers[cell.Reviewer()]), strings.ToLower(Papers[cell.Paper()])
		names[reviewer[0]], names[reviewer[1]], names[paper] = true, true, true
		title := paper + " " + strings.Join(words(subtitles[cell.Paper()]), " ")
		for _, who := range []string{reviewer[0], reviewer[1], strings.Join(reviewer, " ")} {
			for _, what := range []string{paper, title} {
				cells[what+" "+who], cells[who+" "+what] = cell, cell
			}
		}
	}
	return cells, names
}

// words returns the runs of letters in a text, in lower case. That drops bullets,
// numbering, emphasis and whatever stands between a paper and its reviewer.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// pairLine spells one line of a proposal.
func pairLine(cell boards.Cell) string {
	return Papers[cell.Paper()] + ": " + Reviewers[cell.Reviewer()]
}
