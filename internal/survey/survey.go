package survey

import (
	"context"
	"io"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

const (
	// chunkSize is enough boards to hide the cost of a message.
	chunkSize = 128
	// batchSize is the boards drawn between two looks for an interruption.
	batchSize = 32
)

// Options say how a job runs. They never change its result.
type Options struct {
	// Workers is the number of chunks worked on at once; 0 means one a core.
	Workers int
	// Progress, if not nil, is told each number of further boards done.
	Progress func(boards int)
}

// Write saves a set as a board file, gzipped if path ends in ".gz". It replaces
// only what [store.Publish] allows, and then whole or not at all.
func Write(ctx context.Context, set game.Boards, path string, options Options) error {
	return store.Publish("board file", store.Output{Path: path, Write: func(w io.Writer) error {
		if filepath.Ext(path) != ".gz" {
			return writeLines(ctx, set, w, options)
		}
		zipped := gzip.NewWriter(w)
		if err := writeLines(ctx, set, zipped, options); err != nil {
			return err
		}
		return zipped.Close()
	}})
}

func writeLines(ctx context.Context, set game.Boards, w io.Writer, options Options) error {
	return InChunks(ctx, set, options,
		func(lines *[]byte, _ int, board any) (err error) {
			*lines, err = game.AppendLine(*lines, board)
			return err
		},
		func(lines []byte) error {
			_, err := w.Write(lines)
			return err
		})
}

// InChunks folds each chunk of boards into a result of its own, and collects
// the results in order.
func InChunks[R any](ctx context.Context, set game.Boards, options Options, fold func(result *R, index int, board any) error, collect func(R) error) error {
	bounds := func(chunk int) (start, end int) { return chunk * chunkSize, min((chunk+1)*chunkSize, set.Len()) }
	job := actors.Job{Count: (set.Len() + chunkSize - 1) / chunkSize, Workers: options.Workers}
	return actors.Map(ctx, job,
		func(ctx context.Context, chunk int) (result R, err error) {
			start, end := bounds(chunk)
			for first := start; first < end && ctx.Err() == nil; first += batchSize {
				some, err := set.Slice(first, min(batchSize, end-first))
				for i := 0; err == nil && i < len(some); i++ {
					err = fold(&result, first+i, some[i])
				}
				if err != nil {
					return result, err
				}
			}
			return result, ctx.Err()
		},
		func(chunk int, result R) error {
			if start, end := bounds(chunk); options.Progress != nil {
				options.Progress(end - start)
			}
			return collect(result)
		})
}
