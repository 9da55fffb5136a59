package embedding

import (
	"context"
	"math"
	"strings"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/kernels"
)

// An Encoder gives texts their vectors. It is safe for concurrent use.
type Encoder interface {
	// Embed returns a row for each text, of length 1, or 0 if nothing in the text is known.
	Embed(ctx context.Context, texts []string) (kernels.Matrix, error)
	// Name is for people, and Identity is equal for encoders whose vectors compare.
	Name() string
	Identity() string
}

// IsAddress reports whether a source is an endpoint's.
func IsAddress(source string) bool {
	return strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://")
}

// Open returns the encoder that the user names: a folder, hub:OWNER/NAME, or an
// endpoint's base address, to which alone the options apply.
func Open(ctx context.Context, source string, options transport.Options) (Encoder, error) {
	if IsAddress(source) {
		embedder, err := transport.OpenEmbedder(source, options)
		return endpoint{embedder, options.Model}, err
	}
	read := inFolder(source)
	if name, ok := strings.CutPrefix(source, hubPrefix); ok {
		read = onHub(ctx, name)
	}
	return readModel2Vec(source, read)
}

type endpoint struct {
	*transport.Embedder
	model string
}

func (e endpoint) Name() string { return e.model }

func (e endpoint) Embed(ctx context.Context, texts []string) (vectors kernels.Matrix, err error) {
	rows, err := e.Vectors(ctx, texts)
	for _, row := range rows {
		normalize(row)
		vectors = kernels.Matrix{Data: append(vectors.Data, row...), Rows: vectors.Rows + 1, Cols: len(row)}
	}
	return vectors, err
}

func normalize(vector []float32) {
	if square := kernels.Dot(vector, vector); square > 0 {
		kernels.Scale(vector, float32(1/math.Sqrt(float64(square))), vector)
	}
}
