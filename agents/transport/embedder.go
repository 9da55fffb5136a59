package transport

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
)

const (
	// embeddingBatch is the most texts that Text Embeddings Inference takes at once, unless told otherwise.
	embeddingBatch = 32
	// maxEmbeddings bounds, in bytes, the body that answers one batch.
	maxEmbeddings = 16 << 20
)

// An Embedder reaches an endpoint in OpenAI's embeddings format, under a chat endpoint's rules for keys, redirects and retries.
type Embedder struct{ limited *Limited }

// OpenEmbedder sends nothing yet. The address must come from the user, never from a file.
func OpenEmbedder(base string, options Options) (*Embedder, error) {
	limited, err := Open(chatPrefix+base, options)
	if err != nil {
		return nil, errors.New(strings.Replace(err.Error(), chatPrefix, "embeddings:", 1))
	}
	e := limited.Transport.(*endpoint)
	e.address = strings.TrimSuffix(e.address, "chat/completions") + "embeddings"
	limited.Transport = embeddingEndpoint{e}
	return &Embedder{limited}, nil
}

// Identity is a hash of the model's name.
func (e *Embedder) Identity() string { return e.limited.Identity() }

// A batch is a call's texts, and the place for their vectors.
type batch struct {
	texts   []string
	vectors [][]float32
}

// Vectors returns an embedding for each text, all of one width.
func (e *Embedder) Vectors(ctx context.Context, texts []string) ([][]float32, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	vectors := make([][]float32, len(texts))
	var calls sync.WaitGroup
	for from := 0; from < len(texts); from += embeddingBatch {
		to := min(from+embeddingBatch, len(texts))
		calls.Go(func() {
			if _, err := e.limited.Call(ctx, Request{Observation: batch{texts[from:to], vectors[from:to]}}); err != nil {
				stop(err)
			}
		})
	}
	calls.Wait()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) != len(vectors[0]) }) {
		return nil, errors.New("the endpoint sent embeddings of different widths")
	}
	return vectors, nil
}

type embeddingEndpoint struct{ *endpoint }

func (e embeddingEndpoint) Call(ctx context.Context, request Request) (Response, error) {
	b := request.Observation.(batch)
	answer, err := e.exchange(ctx, map[string]any{"model": e.model, "input": b.texts, "encoding_format": "float"}, maxEmbeddings)
	if err != nil {
		return Response{}, err
	}
	failure := attemptError{passing: true, outage: true}
	if status := answer.status; status != http.StatusOK {
		failure.error, failure.passing, failure.refused = fmt.Errorf("answered with status %d", status), passes(status, answer.body), true
	} else if failure.error = b.read(answer.body); failure.error == nil {
		return Response{}, nil
	}
	failure.error = fmt.Errorf("the embeddings endpoint %w: %.300q", failure.error, e.keys.scrub(plainly(answer.body)))
	failure = e.judge(failure, request, answer)
	failure.plainer = 0 // the request has nothing to go without
	return Response{}, failure
}

func (b batch) read(body []byte) error {
	var sent struct {
		Data []struct {
			Index     *int      `json:"index"`
			Embedding []float32 `json:"embedding"`
		} `json:"data"`
	}
	clear(b.vectors)
	if json.Unmarshal(body, &sent) == nil && len(sent.Data) == len(b.texts) {
		for i, item := range sent.Data {
			if at := *cmp.Or(item.Index, &i); at >= 0 && at < len(b.vectors) {
				b.vectors[at] = item.Embedding
			}
		}
	}
	if slices.ContainsFunc(b.vectors, func(v []float32) bool { return len(v) == 0 }) {
		return fmt.Errorf("did not send an embedding for each of %d texts", len(b.texts))
	}
	return nil
}
