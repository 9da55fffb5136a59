package embedding

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/frugal/frugal/kernels"
)

// Packed is vectors at a byte for each element. A row is a float32 scale, and then signed bytes.
type Packed struct {
	Width int    `json:"width"`
	Data  []byte `json:"data"`
}

const scaleSize = 4

// Append adds rows, each rounded to 255 levels.
func (p *Packed) Append(vectors kernels.Matrix) error {
	if len(p.Data) == 0 {
		p.Width = vectors.Cols
	}
	err := p.fits(vectors.Cols)
	for i := 0; err == nil && i < vectors.Rows; i++ {
		p.add(vectors.Row(i))
	}
	return err
}

func (p Packed) fits(width int) error {
	if width != p.Width && len(p.Data) > 0 {
		return fmt.Errorf("the model gives vectors of width %d, and the stored ones have %d: it is not the same model", width, p.Width)
	}
	return nil
}

// First returns so many rows.
func (p Packed) First(rows int) Packed {
	return Packed{p.Width, slices.Clip(p.Data[:rows*(scaleSize+p.Width)])}
}

func (p *Packed) add(row []float32) {
	largest := float32(math.SmallestNonzeroFloat32)
	for _, value := range row {
		largest = max(largest, value, -value)
	}
	p.Data = binary.LittleEndian.AppendUint32(p.Data, math.Float32bits(largest/math.MaxInt8))
	for _, value := range row {
		p.Data = append(p.Data, byte(int8(math.RoundToEven(float64(value/largest*math.MaxInt8)))))
	}
}

// Rows counts the vectors.
func (p Packed) Rows() int { return len(p.Data) / (scaleSize + max(p.Width, 0)) }

// unpack fills levels, which has the width, and returns their scale.
func (p Packed) unpack(levels []float32, row int) (scale float32) {
	data := p.Data[row*(scaleSize+p.Width):]
	for i, level := range data[scaleSize:][:len(levels)] {
		levels[i] = float32(int8(level))
	}
	return math.Float32frombits(binary.LittleEndian.Uint32(data))
}

// Dots returns each row's product with a vector.
func (p Packed) Dots(vector []float32) ([]float32, error) {
	if err := p.fits(len(vector)); err != nil {
		return nil, err
	}
	dots, levels := make([]float32, p.Rows()), make([]float32, len(vector))
	for row := range dots {
		scale := p.unpack(levels, row)
		dots[row] = scale * kernels.Dot(levels, vector)
	}
	return dots, nil
}
