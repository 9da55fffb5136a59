package transport

import (
	"cmp"
	"math"
	"math/bits"
	"regexp"
	"sync"
)

// A usage holds a server's counts of tokens. One in a strange form is left out, and costs no reply.
type usage map[string]any

func (u usage) count(name string) int {
	number, _ := u[name].(float64)
	return int(min(max(number, 0), math.MaxInt32))
}

// tokens counts reasoning as written. Some servers give it only in the total, or only among the details.
func (u usage) tokens() (read, written int) {
	read, written = cmp.Or(u.count("prompt_tokens"), u.count("input_tokens")), cmp.Or(u.count("completion_tokens"), u.count("output_tokens"))
	details, _ := u["completion_tokens_details"].(map[string]any)
	if reasoning := cmp.Or(usage(details).count("reasoning_tokens"), u.count("reasoning_tokens")); reasoning > written {
		written += reasoning
	}
	return read, max(written, u.count("total_tokens")-read)
}

// A piece is a word, or up to three digits. Tokenizers all but never make one token of two.
var piece = regexp.MustCompile(`\pL+|\pN{1,3}`)

func piecesIn(messages []Message) (pieces int) {
	for _, message := range messages {
		pieces += len(piece.FindAllStringIndex(message.Content, -1))
	}
	return pieces
}

// fewestPerPiece is below any tokenizer's tokens for a piece.
const fewestPerPiece = 0.8

// A gauge tells, from the tokens that a server says it read, whether it cut the prompt to fit its context.
type gauge struct {
	mu sync.Mutex
	// perPiece is the least that the server has counted in a prompt that it read whole, or 0.
	perPiece float64
}

// cut reports whether a count is too low for its prompt. Some servers leave out what they had cached, so
// the count must also be about a power of two, as a context's size is, unless the server is known to cut.
func (g *gauge) cut(read, pieces int, knownToCut bool) bool {
	const smallestContext, slack, margin = 256, 8, 0.95
	if read == 0 || pieces == 0 {
		return false
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	perPiece, size := float64(read)/float64(pieces), 1<<(bits.Len(uint(read+slack))-1)
	switch {
	case knownToCut && perPiece < fewestPerPiece:
		return true
	case size >= smallestContext && read <= size+slack:
		return perPiece < cmp.Or(margin*g.perPiece, fewestPerPiece)
	}
	g.perPiece = min(cmp.Or(g.perPiece, perPiece), perPiece)
	return false
}
