package players_test

import (
	"fmt"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/games/dialop"
)

func ExampleOpen() {
	player, err := players.Open(dialop.Game, players.Default(dialop.Game))
	fmt.Println(player.Name(), err)
	_, err = players.Open(dialop.Game, "exec:python3 player.py")
	fmt.Println(err)
	// Output:
	// scripted:exact (solver) <nil>
	// "exec:python3 player.py" would run a command or call an address, which happens only where the command line names it
}
