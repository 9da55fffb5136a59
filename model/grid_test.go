package model

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/kernels"

	"github.com/frugal/frugal/internal/store"
)

func gridWeights(t *testing.T, width, rows, columns int) Weights {
	t.Helper()
	shape := tiny
	shape.Width, shape.GridRows, shape.GridColumns = width, rows, columns
	w, err := NewWeights(shape, 1)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestEveryChannelHasOneOfFourScans(t *testing.T) {
	want := []kernels.Scan{
		{From: 0, To: 2, Order: []int32{0, 1, 2, 3, 4, 5}}, {From: 2, To: 5, Order: []int32{0, 3, 1, 4, 2, 5}},
		{From: 5, To: 7, Order: []int32{5, 4, 3, 2, 1, 0}}, {From: 7, To: 10, Order: []int32{5, 2, 4, 1, 3, 0}},
	}
	got := newGrid(Shape{Width: 10, GridRows: 2, GridColumns: 3}).scans
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the scans are %v", got)
	}
}

func TestAGridsPositionsHearEachOtherAndNothingAfterThem(t *testing.T) {
	for _, width := range []int{3, 12, 41} {
		network := NewNetwork(gridWeights(t, width, 2, 3))
		read := func(changed int) *Decoder {
			prompt, d := &tinyExamples(5)[4].Sequence, network.NewDecoder()
			if changed >= 0 {
				prompt.Features(changed)[0].Value += 3
			}
			d.Read(prompt)
			return d
		}
		plain := read(-1).h
		for changed := range plain.Rows {
			for at, h := 0, read(changed).h; at < h.Rows; at++ {
				if heard := !slices.Equal(h.Row(at), plain.Row(at)); heard != (changed < 6 || changed <= at) {
					t.Errorf("width %d: that position %d hears %d is %t", width, at, changed, heard)
				}
			}
		}
	}
}

func TestAPrefixThatEndsWithinAGridIsNotRecalled(t *testing.T) {
	w := gridWeights(t, 12, 2, 3)
	prompt := func(last int32) *Sequence {
		s := new(Sequence)
		for i := range int32(5) {
			s.Append(i)
		}
		s.EndPrefix()
		s.Append(last)
		return s
	}
	used, fresh := NewNetwork(w).NewDecoder(), NewNetwork(w).NewDecoder()
	used.Read(prompt(1))
	used.Read(prompt(2))
	fresh.Read(position(prompt(2), 0, 6))
	if next := position(prompt(0), 0, 1); !slices.Equal(used.Step(next).Data, fresh.Step(next).Data) {
		t.Error("an earlier prompt changes a later one's prediction")
	}
}

// The width leaves each scan a part of a vector.
func TestGoldenGradientOfAGrid(t *testing.T) {
	_, gradient := lossAndGradient(NewLearner(gridWeights(t, 41, 1, 4), allLosses, IntegerGradients), tinyExamples(8), 9)
	if digest, err := store.ShortHash(Floats(gradient)); err != nil || digest != "1280fe9e09a4" {
		t.Errorf("the gradient has digest %s (%v)", digest, err)
	}
}

func TestAGridNeedsBothSidesAndNoWeights(t *testing.T) {
	for _, sides := range [][2]int{{2, 0}, {0, 2}, {-1, -1}, {2, maxGridSide + 1}} {
		shape := tiny
		shape.GridRows, shape.GridColumns = sides[0], sides[1]
		if err := shape.Validate(); err == nil || !strings.HasPrefix(err.Error(), "grid_") {
			t.Errorf("a grid of %v gives %v", sides, err)
		}
	}
	if with := len(gridWeights(t, tiny.Width, 8, 8).Values); with != tiny.Weights() {
		t.Errorf("%d weights with a grid, and %d without", with, tiny.Weights())
	}
}
