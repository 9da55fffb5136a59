package logbook

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/internal/store"
)

type played struct{}

func (played) Failed() bool   { return false }
func (played) Score() float64 { return 1 }
func (played) Ending() string { return "" }

func TestProgressIsNotedWhileAPlayerStalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		book := Book[played]{
			Dir: t.TempDir(), Format: store.Format{Name: "test", Version: 1}, Boards: 9, Arms: []string{"arm"},
			Encode: func(played) any { return 1 },
		}
		stall := func(_ *roaring.Bitmap, keep func(played) error) error {
			for range 3 {
				if err := keep(played{}); err != nil {
					return err
				}
			}
			time.Sleep(time.Minute)
			if noted, err := Progress(book.Dir); noted != 3 || err != nil {
				t.Errorf("got %d, %v, want 3", noted, err)
			}
			return nil
		}
		if err := book.playFrom(t.Context(), 0, func(played) error { return nil }, Work[played]{Play: stall}); err != nil {
			t.Error(err)
		}
	})
}
