package folders

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/all"
)

// Export writes a line of JSON for each chosen episode in dir. It returns a warning if the work there has not finished.
func Export(ctx context.Context, dir string, w io.Writer, choice evaluation.Choice) (warning, err error) {
	switch k, err := kindOf(dir); {
	case err != nil:
		return nil, err
	case k.export == nil:
		return nil, fmt.Errorf("%s: %s", dir, k.noEvaluation)
	default:
		return k.export(ctx, dir, w, choice)
	}
}

func exportOne(ctx context.Context, dir string, w io.Writer, choice evaluation.Choice) (warning, err error) {
	stored, err := evaluation.Open(dir)
	if err != nil {
		return nil, err
	}
	return stored.Finished(), stored.Log().Export(ctx, w, choice)
}

func exportStudy(ctx context.Context, dir string, w io.Writer, choice evaluation.Choice) (warning, err error) {
	study, err := all.In(dir)
	if err != nil {
		return nil, err
	}
	_, warning = studies.ReadResult(dir)
	return warning, study.Export(ctx, dir, w, choice)
}

// exportAll exports the evaluations that a finished folder lists, or those that an unfinished one has begun.
func exportAll(list func(dir string) ([]string, error)) func(context.Context, string, io.Writer, evaluation.Choice) (_, _ error) {
	return func(ctx context.Context, dir string, w io.Writer, choice evaluation.Choice) (warning, err error) {
		folders, err := list(dir)
		if errors.Is(err, evaluation.ErrUnfinished) {
			warning = err
			folders, err = nested(dir)
			// One inside another is a ladder, which is no part of the result.
			folders = slices.DeleteFunc(folders, func(folder string) bool { return evaluation.Is(filepath.Dir(folder)) })
		}
		slices.Sort(folders) // so that finishing changes no order
		evaluations := make([]*evaluation.Stored, len(folders))
		for i := 0; err == nil && i < len(folders); i++ {
			evaluations[i], err = evaluation.Open(folders[i])
		}
		if err != nil {
			return nil, err
		}
		// Sets differ in size, so a board is refused only if none has it.
		lacks := func(s *evaluation.Stored) bool { return choice.Board != nil && *choice.Board >= s.Recipe.Boards.Len() }
		if having := slices.DeleteFunc(slices.Clone(evaluations), lacks); len(having) > 0 {
			evaluations = having
		}
		buffered := bufio.NewWriter(w)
		err = exportEach(ctx, dir, evaluations, buffered, choice)
		return warning, cmp.Or(err, buffered.Flush())
	}
}

func exportEach(ctx context.Context, dir string, evaluations []*evaluation.Stored, w io.Writer, choice evaluation.Choice) error {
	var worst evaluation.Entry
	var worstIn *evaluation.Stored
	for _, stored := range evaluations {
		for entry, err := range stored.Log().Chosen(choice) {
			switch err = cmp.Or(err, ctx.Err()); {
			case err != nil:
			case !choice.Worst:
				err = writeLine(w, dir, stored, entry)
			case worstIn == nil || entry.Score() < worst.Score():
				worst, worstIn = entry, stored
			}
			if err != nil {
				return err
			}
		}
	}
	if worstIn == nil {
		return nil
	}
	return writeLine(w, dir, worstIn, worst)
}

// writeLine writes an episode's usual line, with its evaluation's folder and players before the rest.
func writeLine(w io.Writer, dir string, stored *evaluation.Stored, entry evaluation.Entry) error {
	line, lineErr := stored.Log().Line(entry)
	name, nameErr := filepath.Rel(dir, stored.Dir)
	var players []string
	for _, seat := range stored.Recipe.Players {
		players = append(players, seat.String())
	}
	head, headErr := encode(map[string]any{"evaluation": filepath.ToSlash(name), "players": players})
	rest, restErr := encode(line)
	if err := cmp.Or(lineErr, nameErr, headErr, restErr); err != nil {
		return err
	}
	if !bytes.HasPrefix(rest, []byte(`{"`)) { // a game's own form need not be an object
		rest = fmt.Appendf(nil, `{"episode":%s}`, rest)
	}
	_, err := fmt.Fprintf(w, "%s,%s\n", head[:len(head)-1], rest[1:])
	return err
}

func encode(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}
