package model_test

import (
	"fmt"
	"log"

	"github.com/frugal/frugal/model"
)

// continuation writes the likeliest tokens after a prompt.
type continuation struct {
	prompt, written []int32
	length          int
}

func (c *continuation) Prompt(to *model.Sequence) {
	for _, token := range c.prompt {
		to.Append(token)
	}
}

func (c *continuation) Last(to *model.Sequence) {
	last := int32('\n') // the start mark
	if len(c.written) > 0 {
		last = c.written[len(c.written)-1]
	}
	to.Append(last)
}

func (c *continuation) Choose(probs []float32) bool {
	token, _ := model.Greedy(probs)
	c.written = append(c.written, token)
	return len(c.written) < c.length
}

// Two texts are continued in one batch. An untrained model mostly copies from its prompt.
func Example() {
	weights, err := model.NewWeights(model.Shape{Width: 20, Layers: 2, Experts: 3, ExpertWidth: 9, Vocabulary: 256}, 1)
	if err != nil {
		log.Fatal(err)
	}
	m, err := model.New(model.Parts{Weights: weights})
	if err != nil {
		log.Fatal(err)
	}
	short, long := continuation{prompt: m.Encode("aaaa"), length: 2}, continuation{prompt: m.Encode("zzz"), length: 5}
	work := m.Write(&short, &long)
	fmt.Println(m.Decode(short.written...), m.Decode(long.written...))
	fmt.Println(work.Read, "tokens read,", work.Written, "written")
	// Output:
	// aa zzzzz
	// 7 tokens read, 7 written
}
