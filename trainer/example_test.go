package trainer_test

import (
	"context"
	"fmt"
	"log"

	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// A small network learns to name the digit that follows the one in its prompt.
func Example() {
	const digits, start = 10, 10
	weights, err := model.NewWeights(model.Shape{Width: 16, Layers: 1, Experts: 2, ExpertWidth: 16, Vocabulary: digits + 1}, 1)
	if err != nil {
		log.Fatal(err)
	}
	result, err := trainer.Train(context.Background(), trainer.Job{
		Start:    weights,
		Schedule: trainer.Schedule{Steps: 200, Batch: digits, Shards: 2, Rate: 0.02, Warmup: 0.1, Rounds: 1},
		Tokens:   1e6,
		Example: func(index int, e *model.Example) error {
			digit := int32(index % digits)
			e.Append(digit)
			e.EndPrompt()
			e.Append(start)
			e.AddNLL(1, model.Target{Token: (digit + 1) % digits, Weight: 1})
			return nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}

	var prompt, next model.Sequence
	prompt.Append(6)
	next.Append(start)
	decoder := model.NewNetwork(result.Weights).NewDecoder()
	decoder.Read(&prompt)
	token, _ := model.Greedy(decoder.Step(&next).Row(0))
	fmt.Println("after 6 comes", token)
	// Output: after 6 comes 7
}
