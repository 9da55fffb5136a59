package embedding

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"

	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/kernels"
)

// readModel2Vec reads a model's two files.
func readModel2Vec(source string, read func(file string) ([]byte, error)) (*Static, error) {
	m := matrix{Name: source}
	for _, file := range []struct {
		name  string
		parse func([]byte) error
	}{{"tokenizer.json", m.Vocabulary.parse}, {"model.safetensors", m.parseVectors}} {
		data, err := read(file.name)
		if err == nil {
			err = file.parse(data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s/%s: %w", source, file.name, err)
		}
	}
	var err error
	if m.Identity, err = store.Hash([]any{m.Vocabulary, m.Vectors}); err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	s, err := newStatic(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return s, nil
}

// parseVectors gives each token its own row, with the optional tensors "mapping" and "weights" applied.
func (m *matrix) parseVectors(data []byte) error {
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return fmt.Errorf("not a whole safetensors file: %w", err)
	}
	table, ok := file.Tensor("embeddings")
	if !ok {
		table, ok = file.Tensor("embedding.weight") // as Sentence Transformers saves it
	}
	if !ok || len(table.Shape()) != 2 || slices.Contains(table.Shape(), 0) {
		return errors.New(`no matrix "embeddings", so this is not a static model; Model2Vec can distil one from it`)
	}
	vectors := kernels.Matrix{Rows: int(table.Shape()[0]), Cols: int(table.Shape()[1])}
	if vectors.Data, err = floats(table); err != nil {
		return err
	}
	tokens, optional := len(m.Vocabulary.Tokens), map[string][]float32{}
	for _, name := range []string{"mapping", "weights"} {
		if tensor, ok := file.Tensor(name); ok {
			if optional[name], err = floats(tensor); err != nil {
				return err
			} else if len(optional[name]) != tokens {
				return fmt.Errorf("%q has %d entries for %d tokens", name, len(optional[name]), tokens)
			}
		}
	}
	mapping, weights := optional["mapping"], optional["weights"]
	if mapping == nil && vectors.Rows != tokens {
		return fmt.Errorf("the matrix has %d rows for %d tokens", vectors.Rows, tokens)
	} else if tokens*vectors.Cols > store.MaxSize {
		return fmt.Errorf("%d tokens of width %d are over the limit of %d values", tokens, vectors.Cols, store.MaxSize)
	}
	m.Vectors.Width = vectors.Cols
	weighted := make([]float32, vectors.Cols)
	for token := range tokens {
		row, weight := token, float32(1)
		if mapping != nil {
			row = int(mapping[token])
		}
		if weights != nil {
			weight = weights[token]
		}
		if row < 0 || row >= vectors.Rows {
			return fmt.Errorf("token %d is mapped to row %d of %d", token, row, vectors.Rows)
		}
		kernels.Scale(weighted, weight, vectors.Row(row))
		m.Vectors.add(weighted)
	}
	return nil
}

var elements = map[safetensors.DType]func([]byte) float32{
	safetensors.F64: func(b []byte) float32 { return float32(math.Float64frombits(binary.LittleEndian.Uint64(b))) },
	safetensors.F32: func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) },
	safetensors.F16: func(b []byte) float32 { return half(binary.LittleEndian.Uint16(b)) },
	safetensors.I64: func(b []byte) float32 { return float32(int64(binary.LittleEndian.Uint64(b))) },
	safetensors.I32: func(b []byte) float32 { return float32(int32(binary.LittleEndian.Uint32(b))) },
	safetensors.I8:  func(b []byte) float32 { return float32(int8(b[0])) },
}

// half moves a 16-bit float's fields into a float32, and corrects the exponent's bias by a product.
func half(bits uint16) float32 {
	const exponent = 0x7c00
	if bits&exponent == exponent {
		return float32(math.NaN())
	}
	return math.Float32frombits(uint32(bits&0x8000)<<16|uint32(bits&0x7fff)<<13) * 0x1p112
}

func floats(tensor safetensors.TensorView) ([]float32, error) {
	element := elements[tensor.DType()]
	if element == nil {
		return nil, fmt.Errorf("a tensor is of type %v: save the model as float32, float16 or int8", tensor.DType())
	}
	size, data := int(tensor.DType().Size()), tensor.Data()
	values := make([]float32, len(data)/size)
	for i := range values {
		if values[i] = element(data[i*size:]); values[i]-values[i] != 0 {
			return nil, errors.New("a tensor holds a value that is not finite")
		}
	}
	return values, nil
}
