package window

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/internal/companions/memory/embedding"
	"github.com/frugal/frugal/internal/companions/memory/lexis"
	"github.com/frugal/frugal/internal/random"
)

var matrixFlag = flag.String("matrix", "", "a Model2Vec `folder`")

func tokens(texts []string) (total int) {
	for _, text := range texts {
		total += lexis.Tokens(text)
	}
	return total
}

func choose(t *testing.T, texts []string, options Options) (kept []string, counts Counts) {
	t.Helper()
	indices, counts, err := Choose(t.Context(), texts, options)
	for _, at := range indices {
		kept = append(kept, texts[at])
	}
	if err != nil || !slices.IsSorted(indices) || tokens(kept) != counts.Tokens || counts.Tokens > options.Tokens || len(kept)+counts.Merged+counts.LeftOut != len(texts) {
		t.Fatalf("%v, %+v: %v", indices, counts, err)
	}
	return kept, counts
}

func TestOnlyARepeatIsMerged(t *testing.T) {
	const long = "Ana: after a long talk with everyone from both teams over lunch yesterday, we all finally agreed that our next shipment should have %s crates on board"
	for _, test := range []struct {
		earlier, later string
		merged         int
	}{
		{"12", "12", 1}, {"12", "12 wooden", 1}, {"12", "13", 0}, {"12", "-12", 0}, {"12", "1.2", 0}, {"12 or 13", "13 or 12", 0}, {"12", "", 0},
		{"twelve", "thirteen", 0}, {"twenty one", "twenty", 0}, {"Bob's", "Carl's", 0}, {"red", "blue", 0},
	} {
		// The lines round the pair make its words common, and so its cosine high.
		texts := []string{fmt.Sprintf(long, test.earlier), fmt.Sprintf(long, test.later), "Bob: wooden red blue twelve thirteen twenty one"}
		kept, counts := choose(t, texts, Options{Tokens: tokens(texts) - 1, MergeAt: MergeAt})
		if counts.Merged != test.merged || test.merged == 1 && kept[0] != texts[1] {
			t.Errorf("%+v: %+v", test, counts)
		}
	}
	texts := []string{"Ana: I agree.", "Bob: I agree."}
	if _, counts := choose(t, texts, Options{Tokens: tokens(texts) - 1, MergeAt: MergeAt}); counts.Merged != 0 {
		t.Error("two speakers are merged")
	}
}

func TestAChangeOfTopicLowersALineAndDoesNotDeleteIt(t *testing.T) {
	texts := []string{
		"garden roses need water", "invoice totals look wrong", "okay", "okay",
		"garden soil seems dry", "roses love sunshine", "water them daily", "shall we prune",
	}
	options := Options{Tokens: tokens(texts) - 1, MergeAt: MergeAt}
	if kept, _ := choose(t, texts, options); !slices.Contains(kept, texts[1]) {
		t.Errorf("with room: %q", kept)
	}
	// Of the first two, the later would win but for its topic.
	options.Tokens = tokens(texts[4:]) + tokens(texts[:1])
	if kept, _ := choose(t, slices.Delete(slices.Clone(texts), 2, 4), options); !slices.Equal(kept, append(texts[:1:1], texts[4:]...)) {
		t.Errorf("without: %q", kept)
	}
	options.Query, options.Tokens = "invoices", tokens(texts[1:2])
	if kept, _ := choose(t, texts, options); !slices.Equal(kept, texts[1:2]) {
		t.Errorf("when asked for: %q", kept)
	}
}

// A fact is kept if one line has all its parts.
type fact []string

// chat makes up a conversation in which each of 240 facts is said up to three times, in varying words. Half of them have a number.
func chat(seed uint64) (texts []string, facts []fact) {
	stream := random.Stream(seed, "chat")
	things := strings.Fields("orders invoices customers payments refunds tickets sessions reviews coupons shipments accounts products")
	details := []string{
		"keeps deleted rows", "is copied every night", "has an index on dates", "hides private fields", "is owned by finance",
		"needs a migration", "logs each change", "is cached in memory", "rejects empty names", "feeds the weekly report",
	}
	measures := []string{"has %d columns", "gains %d rows daily", "takes %d gigabytes", "serves %d readers", "expires after %d days"}
	openings := []string{"", "", "as I said, ", "remember that ", "just so you know, "}
	for _, thing := range things {
		for i := range 2 * len(details) {
			said := fmt.Sprintf(measures[i%len(measures)], 10+stream.IntN(900))
			if i < len(details) {
				said = details[i]
			}
			facts = append(facts, fact{thing, said})
			speaker := []string{"Ana", "Bob"}[stream.IntN(2)]
			for range 1 + stream.IntN(3) {
				texts = append(texts, fmt.Sprintf("%s: %sin the main database the table of %s %s.", speaker, openings[stream.IntN(len(openings))], thing, said))
			}
		}
	}
	stream.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	return texts, facts
}

func TestMeasureFactsKeptAgainstTokens(t *testing.T) {
	options := Options{}
	if *matrixFlag != "" {
		var err error
		if options.Encoder, err = embedding.Open(t.Context(), *matrixFlag, transport.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	texts, facts := chat(1)
	t.Logf("%d lines, %d tokens", len(texts), tokens(texts))
	report := func(how string, kept []string) (numbersLost int) {
		found := 0
		for _, f := range facts {
			if slices.ContainsFunc(kept, func(line string) bool { return strings.Contains(line, f[0]) && strings.Contains(line, f[1]) }) {
				found++
			} else if strings.ContainsAny(f[1], "123456789") {
				numbersLost++
			}
		}
		t.Logf("at %.2f, %s: %.1f%% of the facts in %d tokens; %d numbers lost", options.MergeAt, how, 100*float64(found)/float64(len(facts)), tokens(kept), numbersLost)
		return numbersLost
	}
	c, err := read(t.Context(), texts, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, options.MergeAt = range []float32{0.98, MergeAt, 0.85, 0.75, 0.67} {
		options.Tokens = tokens(texts) - 1
		kept, counts := choose(t, texts, options)
		if lost := report("merged", kept); lost > 0 || counts.Merged == 0 {
			t.Errorf("%+v, and %d numbers are lost", counts, lost)
		}
		options.Tokens = tokens(texts) / 2
		kept, _ = choose(t, texts, options)
		report("in half the tokens", kept)

		var distinct []line
		kept = nil
		for at, l := range slices.Backward(c.lines) {
			if !slices.ContainsFunc(distinct, func(later line) bool { return cosine(l, later) >= options.MergeAt }) {
				distinct, kept = append(distinct, l), append(kept, texts[at])
			}
		}
		report("by the cosine alone", kept)
	}
}
