package survey

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/ceilings"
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
func Write(ctx context.Context, set boards.Set, path string, options Options) error {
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

func writeLines(ctx context.Context, set boards.Set, w io.Writer, options Options) error {
	return inChunks(ctx, set, options,
		func(lines *[]byte, _ int, board boards.Board) { *lines = board.AppendLine(*lines) },
		func(lines []byte) error {
			_, err := w.Write(lines)
			return err
		})
}

// Ceilings returns a set's mean scores after each number of statements. The
// seed fixes the random rungs.
func Ceilings(ctx context.Context, set boards.Set, statements []int, seed uint64, ties ceilings.Ties, options Options) ([]ceilings.Scores, error) {
	for _, count := range statements {
		if count < 0 {
			return nil, fmt.Errorf("a number of statements must be at least 0, not %d", count)
		}
	}
	var total ceilings.Tally
	err := inChunks(ctx, set, options,
		func(tally *ceilings.Tally, index int, board boards.Board) {
			tally.Add(ties.Measure(board, statements, seed, index))
		},
		func(tally ceilings.Tally) error {
			total.Merge(tally)
			return nil
		})
	if err != nil {
		return nil, err
	}
	return total.Means(), nil
}

// inChunks folds each chunk of boards into a result of its own, and collects
// the results in order.
func inChunks[R any](ctx context.Context, set boards.Set, options Options, fold func(result *R, index int, board boards.Board), collect func(R) error) error {
	bounds := func(chunk int) (start, end int) { return chunk * chunkSize, min((chunk+1)*chunkSize, set.Len()) }
	job := actors.Job{Count: (set.Len() + chunkSize - 1) / chunkSize, Workers: options.Workers}
	return actors.Map(ctx, job,
		func(ctx context.Context, chunk int) (result R, err error) {
			start, end := bounds(chunk)
			var batch [batchSize]boards.Board
			for first := start; first < end && ctx.Err() == nil; first += batchSize {
				some := batch[:min(batchSize, end-first)]
				if err := set.Fill(some, first); err != nil {
					return result, err
				}
				for i, board := range some {
					fold(&result, first+i, board)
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
