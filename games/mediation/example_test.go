package mediation_test

import (
	"fmt"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/games/mediation"
)

func Example() {
	fmt.Println(mediation.Game.Seats, mediation.Game.Boards.Names(), players.Names(mediation.Game), mediation.FreeText.ArmNames())
	// Output: 3 [main hard] [scripted:exact scripted:random] [dialop]
}
