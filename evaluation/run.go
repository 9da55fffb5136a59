package evaluation

import (
	"context"

	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

// Run has a team play a recipe, and keeps the episodes and the result in dir.
//
// If dir holds part of the same evaluation, Run plays only what is missing or
// had failed. If it holds another, Run names the difference and plays nothing.
// Failed episodes are no error: see [Result.Failed].
func Run(ctx context.Context, dir string, recipe Recipe, team Team, options Options) (*Stored, error) {
	recipe, err := recipe.PlayedBy(team)
	if err != nil {
		return nil, err
	}
	formats := recipe.formats()
	folder, err := store.OpenFolder(dir, formats.recipe, recipe.Form())
	if err != nil {
		return nil, err
	}
	defer folder.Close()

	s := &Stored{Dir: dir, Recipe: recipe}
	addRungs := func() error { return s.AddRungs(ctx, options) }
	if options.Machines != nil && recipe.Game.Solver != nil {
		var stop func()
		addRungs, stop = s.rungsBeside(ctx, options.Workers)
		defer stop()
	}
	var sums *ledger
	digest, err := s.Log().Fill(ctx, team, options, func() func(Entry) error {
		sums = newLedger(recipe, CurrentScoring)
		return sums.add
	})
	if err != nil {
		return nil, err
	}
	s.Result = sums.result(digest)
	s.Notes, s.Asked = team.caveats(recipe.Arms, recipe.Players), team.asked()
	if err := addRungs(); err != nil {
		return nil, err
	}
	return s, store.WriteFile(folder.Path(logbook.ResultFile), formats.result, s.resultForm(s.Result))
}
