package folders

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/all"
	"github.com/frugal/frugal/internal/jobs/export"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/selfplay"
)

// Export writes a line for each chosen episode in dir. It returns a warning if the work there has not finished.
func Export(ctx context.Context, dir string, w io.Writer, r export.Request) (warning, err error) {
	k, err := kindOf(dir)
	switch err = cmp.Or(r.Validate(), err); {
	case err != nil:
		return nil, err
	case r.SelfPlay:
		k.export = exportSelfPlay
	case k.export == nil:
		return nil, fmt.Errorf("%s: %s", dir, k.noEvaluation)
	}
	write := func(w io.Writer) (err error) {
		buffered := bufio.NewWriter(w)
		warning, err = k.export(ctx, dir, buffered, r)
		return cmp.Or(err, buffered.Flush()) // so the output ends with a whole line
	}
	if r.CSV {
		err = export.AsCSV(w, write)
	} else {
		err = write(w)
	}
	return warning, err
}

func exportOne(ctx context.Context, dir string, w io.Writer, r export.Request) (warning, err error) {
	stored, err := evaluation.Open(dir)
	if err != nil {
		if run.Is(dir) {
			err = fmt.Errorf("%w; --selfplay exports any episodes that it learned from", err)
		}
		return nil, err
	}
	return stored.Finished(), r.Write(ctx, w, export.Of(stored))
}

func exportSelfPlay(ctx context.Context, dir string, w io.Writer, r export.Request) (warning, err error) {
	if !run.Is(dir) {
		return nil, fmt.Errorf("%s: holds no self-play: name a folder that 'frugal run' or 'frugal selfplay' made", dir)
	}
	return nil, run.EachRollouts(dir, func(each selfplay.Rollouts) error { return r.Write(ctx, w, export.OfRollouts(each)) })
}

func exportStudy(ctx context.Context, dir string, w io.Writer, r export.Request) (warning, err error) {
	study, err := all.In(dir)
	if err != nil {
		return nil, err
	}
	if len(r.With) > 0 {
		return nil, fmt.Errorf("%s: holds a study, whose episodes have a form of their own, so --with does not apply", dir)
	}
	_, warning = studies.ReadResult(dir)
	return warning, study.Export(ctx, dir, w, r.Choice)
}

// exportAll exports the evaluations that a finished folder lists, or those that an unfinished one has begun.
func exportAll(list func(dir string) ([]string, error)) func(context.Context, string, io.Writer, export.Request) (_, _ error) {
	return func(ctx context.Context, dir string, w io.Writer, r export.Request) (warning, err error) {
		folders, err := list(dir)
		if errors.Is(err, evaluation.ErrUnfinished) {
			warning = err
			folders, err = nested(dir)
			// One inside another is a ladder, which is no part of the result.
			folders = slices.DeleteFunc(folders, func(folder string) bool { return evaluation.Is(filepath.Dir(folder)) })
		}
		if err != nil {
			return nil, err
		}
		slices.Sort(folders) // so that finishing changes no order
		sources := make([]export.Source, len(folders))
		for i, folder := range folders {
			stored, openErr := evaluation.Open(folder)
			name, err := filepath.Rel(dir, folder)
			if err := cmp.Or(openErr, err); err != nil {
				return nil, err
			}
			sources[i] = export.Of(stored)
			sources[i].Head = map[string]any{"evaluation": filepath.ToSlash(name), "players": sources[i].Names()}
		}
		return warning, r.Write(ctx, w, sources...)
	}
}
