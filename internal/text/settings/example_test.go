package settings_test

import (
	"fmt"

	"github.com/frugal/frugal/internal/text/settings"
)

func Example() {
	rules := struct {
		Turns  int `toml:"turns"`
		Budget int `toml:"budget"`
	}{Turns: 8, Budget: 32}

	err := settings.Parse("study.toml", []byte("turns = 6"), &rules)
	fmt.Println(rules, err)
	fmt.Println(settings.Parse("study.toml", []byte("turns = 6\nbugdet = 16"), &rules))
	// Output:
	// {6 32} <nil>
	// study.toml:2: unknown setting "bugdet"; did you mean "budget"?
}
