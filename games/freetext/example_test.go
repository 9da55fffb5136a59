package freetext_test

import (
	"fmt"

	"github.com/frugal/frugal/games/freetext"
)

func ExampleReader() {
	reader := freetext.NewReader("tool")
	for _, reply := range []string{"[message] Hello", "**[Tool]** cafes,\nnearest first", "[accept] if it is cheap", "[tool]", "Hello"} {
		fmt.Println(reader.Read(reply))
	}
	// Output:
	// {message Hello true} <nil>
	// {tool cafes, nearest first false} <nil>
	// {  false} ambiguous: the words around [accept] may take it back; write [accept] alone
	// {  false} incomplete: the tool is empty
	// {  false} malformed: the reply has no move; begin it with [message], [propose], [accept], [reject] or [tool]
}
