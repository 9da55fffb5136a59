package ceilings_test

import (
	"fmt"
	"log"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/ceilings"
)

func Example() {
	distribution, err := boards.Named("main")
	if err != nil {
		log.Fatal(err)
	}
	const seed = 7
	var tally ceilings.Tally
	for index := range 200 {
		board, err := distribution.Draw(boards.Test, seed, index)
		if err != nil {
			log.Fatal(err)
		}
		tally.Add(ceilings.Measure(board, []int{4}, seed, index))
	}
	scores := tally.Means()[0]
	fmt.Printf("random %.3f, fair %.3f\n", scores[ceilings.Random], scores[ceilings.Fair])
	if efficiency, ok := scores.Efficiency(0.95); ok {
		fmt.Printf("a team at 0.950 has selection efficiency %.2f\n", efficiency)
	}
	// Output:
	// random 0.925, fair 0.982
	// a team at 0.950 has selection efficiency 0.43
}
