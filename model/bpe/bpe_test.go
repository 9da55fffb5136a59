package bpe

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frugal/frugal/internal/random"
)

func mustTrain(t rapid.TB, texts, specials []string, size int) *Tokenizer {
	t.Helper()
	tokenizer, err := Train(texts, specials, size)
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

// trainByRecounting is the definition that Train must equal. It also returns
// the tokens that the text ends up as.
func trainByRecounting(text string, first, size int) (merges []pair, tokens []int32) {
	var split [][]int32
	for word := range words(text) {
		split = append(split, appendBytes(nil, word))
	}
	for token := first; token < size; token++ {
		counts, best := map[pair]int{}, pair{}
		for _, word := range split {
			for i := 1; i < len(word); i++ {
				counts[pair{word[i-1], word[i]}]++
			}
		}
		for p, count := range counts {
			if count > counts[best] || count == counts[best] && slices.Compare(p[:], best[:]) < 0 {
				best = p
			}
		}
		if counts[best] < 2 {
			break
		}
		merges = append(merges, best)
		for i := range split {
			split[i] = replace(split[i], best, int32(token))
		}
	}
	return merges, slices.Concat(split...)
}

func TestTrainingAndEncodingEqualTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.SampledFrom([]rune("aaabbcé  1.")), 40, 400, -1).Draw(t, "text")
		size := rapid.IntRange(257, 320).Draw(t, "size")
		tokenizer := mustTrain(t, []string{text}, []string{"<end>"}, size)
		merges, tokens := trainByRecounting(text, 257, size)
		if !slices.Equal(tokenizer.Merges(), merges) {
			t.Fatalf("merges %v, want %v", tokenizer.Merges(), merges)
		}
		if got := tokenizer.Encode(text); !slices.Equal(got, tokens) {
			t.Fatalf("tokens %v, want %v", got, tokens)
		}
	})
}

func TestTiesGoToTheLowestPairAndTrainingStopsWhenNothingRepeats(t *testing.T) {
	tokenizer := mustTrain(t, []string{"cd", "abx", "cd", "aby"}, nil, 2048)
	if want := []pair{{'a', 'b'}, {'c', 'd'}}; !slices.Equal(tokenizer.Merges(), want) || tokenizer.Size() != 258 {
		t.Errorf("merges %v in %d tokens, want %v in 258", tokenizer.Merges(), tokenizer.Size(), want)
	}
}

func TestWordsEndAtTheEdgesOfNamesAndNumbers(t *testing.T) {
	for _, want := range []string{
		"r|3|p|5|=|049|?",
		"TOTAL|:|RM|9|.|00| (|cash|)",
		"a|  | b| |\n\n|----| 123|45| ",
		"नमस्ते| 世界|🙂🙂|\xff",
		strings.Repeat("a", 64) + "|a",
	} {
		if got := strings.Join(slices.Collect(words(strings.ReplaceAll(want, "|", ""))), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSpecialsFollowTheBytes(t *testing.T) {
	tokenizer := mustTrain(t, nil, []string{"<start>", "<end>"}, 300)
	if got := tokenizer.Decode([]int32{256, 'a', -1, 258, 257}); got != "<start>a<end>" {
		t.Errorf("decoded %q", got)
	}
}

func TestImpossibleTokenizersAreRefused(t *testing.T) {
	doubling := []pair{{'a', 'a'}}
	for token := int32(256); token < 300; token++ {
		doubling = append(doubling, pair{token, token})
	}
	for _, test := range []struct {
		specials []string
		merges   []pair
		want     string
	}{
		{[]string{"x", "x"}, nil, `"x" needs a name of its own`},
		{[]string{""}, nil, `"" needs a name of its own`},
		{nil, []pair{{-1, 0}}, "merge 0: token -1 does not exist"},
		{nil, []pair{{0, 256}}, "merge 0: token 256 does not exist"},
		{[]string{"x"}, []pair{{0, 256}}, "merge 0: token 256 is special"},
		{nil, []pair{{1, 2}, {1, 2}}, "merge 1: repeats token 256"},
		{nil, doubling, "merge 6: a token of 128 bytes"},
		{nil, make([]pair, MaxSize), "over the limit"},
	} {
		if _, err := New(test.specials, test.merges); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
	if _, err := Train(nil, []string{"x"}, 256); err == nil {
		t.Error("trained a vocabulary with no room for its special token")
	}
}

func FuzzAnyBytesRoundTripWithoutSpecials(f *testing.F) {
	seeds := []string{"", "end end end", "naïve 世界 🙂", "\xff\xfe\x00 \xe4\xb8", strings.Repeat("aé ", 9) + strings.Repeat("é", 99)}
	for _, seed := range seeds {
		f.Add(seed)
	}
	trained := mustTrain(f, seeds, []string{"end"}, 400)
	stored, err := New(trained.Specials(), trained.Merges())
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tokens := trained.Encode(text)
		if got := stored.Decode(tokens); got != text || slices.Contains(tokens, 256) {
			t.Errorf("%q became %v, then %q", text, tokens, got)
		}
	})
}

// megabyte is words of random letters, nearly all distinct: the slowest case.
func megabyte() string {
	const letters = "     eeeetttaaooiinnsshrdlcumwfgypbvk"
	stream, text := random.Stream(1, "text"), make([]byte, 1<<20)
	for i := range text {
		text[i] = letters[stream.IntN(len(letters))]
	}
	return string(text)
}

func BenchmarkTrain(b *testing.B) {
	text := megabyte()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		mustTrain(b, []string{text}, nil, 2048)
	}
}

func BenchmarkEncode(b *testing.B) {
	text := megabyte()
	tokenizer := mustTrain(b, []string{text}, nil, 2048)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		tokenizer.Encode(text)
	}
}
