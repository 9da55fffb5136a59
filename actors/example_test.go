package actors_test

import (
	"context"
	"fmt"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/actors"
)

func ExampleMap() {
	job := actors.Job{Count: 5, Finished: roaring.BitmapOf(0, 3), Workers: 2}
	err := actors.Map(context.Background(), job,
		func(_ context.Context, index int) (int, error) { return index * index, nil },
		func(index, square int) error {
			fmt.Println(index, square)
			return nil
		})
	fmt.Println(err)
	// Output:
	// 1 1
	// 2 4
	// 4 16
	// <nil>
}
