package search_test

import (
	"fmt"

	"github.com/frugal/frugal/games/planning/internal/village"
	"github.com/frugal/frugal/games/planning/search"
)

func Example() {
	query, _ := search.Parse("Search(fields=[name, price, rating], filters=[price <= 30], sort_by=[distance_to(Lek's Kitchen)], limit=3)")
	found, _ := query.Run(village.Board().Sites)
	fmt.Println(found)
	// Output:
	// Search Results (3):
	// name|price|rating|distance
	// Lek's Kitchen|30|2|0.0
	// Toy Museum|10|5|1.2
	// Corner Cafe|15|3|1.4
}
