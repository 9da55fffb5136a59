package memory

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/internal/companions/memory/embedding"
	"github.com/frugal/frugal/internal/companions/memory/lexis"
	"github.com/frugal/frugal/internal/companions/memory/window"
	"github.com/frugal/frugal/internal/random"
)

// The tests named Measure give the figures of docs/memory.md.
var (
	matrixFlag        = flag.String("matrix", "", "a Model2Vec `folder`")
	corpusFlag        = flag.String("corpus", "", "a `folder` of text files, with 100,000 lines or more")
	conversationsFlag = flag.String("conversations", "43,47,49", "LoCoMo's; the weights were chosen on 26 and 41")
)

const locomo = "../../../../shared/data/locomo"

func realEncoder(t *testing.T) embedding.Encoder {
	t.Helper()
	if *matrixFlag == "" {
		return nil
	}
	return encoderIn(t, *matrixFlag)
}

func stagesOf(m *Memory) []Stage {
	last, _ := m.Stage()
	return Stages[:slices.Index(Stages, last)+1]
}

// A probe is a question, with the lines that hold its evidence.
type probe struct {
	Question string `json:"question"`
	Answer   any    `json:"answer"` // nil if there is none
	Lines    []int  `json:"lines"`
	memory   *Memory
}

func locomoProbes(t *testing.T) (probes []probe) {
	t.Helper()
	if _, err := os.Stat(locomo); err != nil {
		t.Skip("the public data is not beside the clone")
	}
	encoder := realEncoder(t)
	for name := range strings.SplitSeq(*conversationsFlag, ",") {
		m := stored(t, encoder, must(ReadFile(filepath.Join(locomo, name+".txt"), name)))
		for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(locomo, name+".questions.jsonl"))))) {
			p := probe{memory: m}
			check(t, json.Unmarshal([]byte(line), &p))
			probes = append(probes, p)
		}
	}
	return probes
}

func recall(t *testing.T, probes []probe, stage Stage) float64 {
	found := 0
	for _, p := range probes {
		if slices.ContainsFunc(must(p.memory.Find(t.Context(), p.Question, 5, stage)), func(h Hit) bool { return slices.Contains(p.Lines, h.Line.Line) }) {
			found++
		}
	}
	return 100 * float64(found) / float64(len(probes))
}

func TestMeasureEvidenceInConversations(t *testing.T) {
	probes := slices.DeleteFunc(locomoProbes(t), func(p probe) bool { return p.Answer == nil })
	for _, stage := range stagesOf(probes[0].memory) {
		share := recall(t, probes, stage)
		t.Logf("%s: evidence in the first five for %.1f%% of %d questions", stage, share, len(probes))
		if share < 68 {
			t.Errorf("%s falls below 68%%", stage)
		}
	}
}

// corpus stores the folder's files, in order, until they have 100,000 lines.
func corpus(t *testing.T) *Memory {
	t.Helper()
	if *corpusFlag == "" {
		t.Skip("no -corpus")
	}
	var inputs []Input
	count := 0
	check(t, filepath.WalkDir(*corpusFlag, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && count < 100_000 {
			inputs = append(inputs, must(ReadFile(path, "")))
			for range lines(inputs[len(inputs)-1].text) {
				count++
			}
		}
		return err
	}))
	return stored(t, realEncoder(t), inputs...)
}

// knownItems draws 300 lines of eight different terms or more, and takes the rarest terms out of each.
func knownItems(m *Memory, removed int) (rows []int, queries []string) {
	for _, row := range random.Stream(1, "known items").Perm(len(m.rows)) {
		terms := lexis.Terms(m.rows[row].text)
		distinct, counts := slices.Compact(slices.Sorted(slices.Values(terms))), map[string]int{}
		if len(distinct) < 8 {
			continue
		}
		for _, term := range distinct {
			m.occurrences(term, false, func(int) { counts[term]++ })
		}
		slices.SortStableFunc(distinct, func(a, b string) int { return counts[a] - counts[b] })
		terms = slices.DeleteFunc(terms, func(term string) bool { return slices.Contains(distinct[:removed], term) })
		if rows, queries = append(rows, row), append(queries, strings.Join(terms, " ")); len(rows) == 300 {
			break
		}
	}
	return rows, queries
}

// knownRecall counts only the very line, and no other with the same text.
func knownRecall(t *testing.T, m *Memory, rows []int, queries []string, stage Stage) (first, five float64) {
	for i, query := range queries {
		at := slices.IndexFunc(must(m.rank(t.Context(), query, 5, stage)), func(r scored) bool { return r.row == rows[i] })
		if at == 0 {
			first += 100 / float64(len(rows))
		}
		if at >= 0 {
			five += 100 / float64(len(rows))
		}
	}
	return first, five
}

func TestMeasureKnownItems(t *testing.T) {
	m := corpus(t)
	for _, removed := range []int{2, 4, 6} {
		rows, queries := knownItems(m, removed)
		report := fmt.Sprintf("%d lines of %d files, %d terms removed:", len(m.rows), len(m.sources), removed)
		for _, stage := range stagesOf(m) {
			first, five := knownRecall(t, m, rows, queries, stage)
			report += fmt.Sprintf(" %s %.1f%% first, %.1f%% in five;", stage, first, five)
		}
		t.Log(report)
	}
}

// A fact is a line that some question needs, and is kept only if that very line is.
func TestMeasureMergingInConversations(t *testing.T) {
	if *matrixFlag == "" {
		t.Skip("no -matrix")
	}
	facts := map[*Memory]map[int]bool{}
	for _, p := range locomoProbes(t) {
		if facts[p.memory] == nil {
			facts[p.memory] = map[int]bool{}
		}
		for _, line := range p.Lines {
			facts[p.memory][line] = true
		}
	}
	for _, threshold := range []float32{0.98, window.MergeAt, 0.85, 0.75, 0.67} {
		var kept, all, tokens, whole int
		for m, needed := range facts {
			size := must(m.Context(t.Context(), "", window.Options{Tokens: math.MaxInt})).Tokens
			chosen := must(m.Context(t.Context(), "", window.Options{Tokens: size - 1, MergeAt: threshold}))
			for _, line := range chosen.Lines {
				if needed[line.Line] {
					kept++
				}
			}
			all, tokens, whole = all+len(needed), tokens+chosen.Tokens, whole+size
		}
		t.Logf("at %.2f: %.1f%% of %d facts in %d of %d tokens", threshold, 100*float64(kept)/float64(all), all, tokens, whole)
	}
}
