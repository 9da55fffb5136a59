package replytext_test

import (
	"fmt"

	"github.com/frugal/frugal/agents/replytext"
)

func Example() {
	reply := "<think>Mine is 649.</think>\n```text\n01234567 accept\n```"
	fmt.Println(replytext.Unwrap(replytext.StripReasoning(reply)))
	fmt.Println(replytext.OnlyCourtesy("Sounds good, thanks!"), replytext.OnlyCourtesy("Only if you swap two."))
	// Output:
	// 01234567 accept
	// true false
}
