package bpe_test

import (
	"fmt"
	"log"

	"github.com/frugal/frugal/model/bpe"
)

func Example() {
	tokenizer, err := bpe.Train([]string{"low, lower, lowest, slowest"}, []string{"<end>"}, 300)
	if err != nil {
		log.Fatal(err)
	}
	for _, token := range tokenizer.Encode("slow lowest") {
		fmt.Printf("[%s]", tokenizer.Text(token))
	}
	// Output: [s][low][ lowe][st]
}
