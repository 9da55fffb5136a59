package humans_test

import (
	"fmt"

	"github.com/frugal/frugal/games/planning/humans"
	"github.com/frugal/frugal/games/planning/internal/village"
)

func ExampleParse() {
	r, err := humans.Parse([]byte(village.Line))
	fmt.Printf("%v %.3f %v %v\n", r.Agreed, r.Score, r.Measures, err)
	// Output: true 0.981 map[regret:1] <nil>
}
