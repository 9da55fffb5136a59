package evaluation

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

func entriesOf(dir string) (entries []Entry) {
	for entry, err := range must(Open(dir)).Entries() {
		entries = append(entries, must(entry, err))
	}
	return entries
}

// editEntries rewrites the episode log, with checksums that hold.
func editEntries(edit func([]Entry) []Entry) func(dir string) error {
	return func(dir string) error {
		entries, path := edit(entriesOf(dir)), filepath.Join(dir, logbook.EpisodesFile)
		if err := os.Remove(path); err != nil {
			return err
		}
		log := must(store.OpenLog[game.Entry[any]](path, usualFormats.episodes, nil))
		for _, entry := range entries {
			if err := log.Append(entry.Entry); err != nil {
				return err
			}
		}
		return log.Close()
	}
}

// A played is an entry with its episode's own type.
type played = game.Entry[conductor.Episode]

func editDialogue(edit func(*played)) func(dir string) error {
	return editEntries(func(entries []Entry) []Entry {
		entry := &entries[slices.IndexFunc(entries, func(e Entry) bool { return e.Arm == game.Treatment })]
		typed := game.With(entry.Entry, entry.Episode.(conductor.Episode))
		edit(&typed)
		entry.Entry = game.With[conductor.Episode, any](typed, typed.Episode)
		return entries
	})
}

func editResult(edit func(*Result)) func(dir string) error {
	return func(dir string) error {
		result := must(Open(dir)).Result
		edit(&result)
		return store.WriteFile(filepath.Join(dir, logbook.ResultFile), usualFormats.result, result)
	}
}

func flipByte(file string) func(dir string) error {
	return func(dir string) error {
		path := filepath.Join(dir, file)
		data := must(os.ReadFile(path))
		data[len(data)-20] ^= 1
		return os.WriteFile(path, data, 0o600)
	}
}

func TestVerifyFires(t *testing.T) {
	sound := t.TempDir()
	runIn(t, sound, testRecipe(2), both(sampler), 2)

	for _, c := range []struct {
		name   string
		damage func(dir string) error
		want   string
	}{
		{"flipped byte in the episodes", flipByte(logbook.EpisodesFile), "episodes.zst: damaged"},
		{"flipped byte in the result", flipByte(logbook.ResultFile), "result.zst: damaged"},
		{"flipped byte in the recipe", flipByte("recipe.zst"), "recipe.zst: damaged"},
		{"no result", func(dir string) error { return os.Remove(filepath.Join(dir, logbook.ResultFile)) }, "has not finished"},
		{"no episodes", func(dir string) error { return os.Remove(filepath.Join(dir, logbook.EpisodesFile)) }, "holds 0 of the recipe's 18"},
		{"dropped episode", editEntries(func(e []Entry) []Entry { return slices.Delete(e, 4, 5) }), "episode 4 is T-dialogue on board 0"},
		{"dropped last episode", editEntries(func(e []Entry) []Entry { return e[:17] }), "holds 17 of the recipe's 18"},
		{"doubled episode", editEntries(func(e []Entry) []Entry { return slices.Insert(e, 4, e[3]) }), "dropped, doubled or moved"},
		{"doubled last episode", editEntries(func(e []Entry) []Entry { return append(e, e[17]) }), "more than the recipe's 18"},
		{"edited score", editDialogue(func(e *played) { e.Episode.Score += 0.01 }), "T-dialogue on board 0: it is not logged as it replays: score"},
		{"edited reply", editDialogue(func(e *played) { e.Episode.Calls[0].Text = "01234567" }), "T-dialogue on board 0: "},
		{"edited cost", editDialogue(func(e *played) { e.Episode.Calls[0].Cost.TokensRead++ }), "arms.T-dialogue.cost.tokens_read"},
		{"looser rules", editDialogue(func(e *played) { e.Episode.Rules.Budget++ }), "rules.budget is reported as 33"},
		{"episode passed off as failed", editDialogue(func(e *played) { e.Failure = "bad luck" }), "must either end or be marked as failed"},
		{"edited digest", editResult(func(r *Result) { r.Digest = "0" }), `digest is reported as "0",`},
		{"edited rung", editResult(func(r *Result) { r.Rungs["fair"][1] -= 1e-9 }), "rungs.fair[1] is reported"},
		{"dropped arm", editResult(func(r *Result) { delete(r.Arms, "S-pooled") }), "arms.S-pooled.cost.bytes is reported as unset"},
		{"edited figure", editResult(func(r *Result) {
			arm := r.Arms[game.Treatment]
			arm.Mean = 0.999
			r.Arms[game.Treatment] = arm
		}), "arms.T-dialogue.score is reported as 0.999, but works out as 0."},
		{"other boards", func(dir string) error {
			recipe := must(Open(dir)).Recipe
			set := recipe.Boards.(boards.Set)
			set.Seed++
			recipe.Boards = set
			return store.WriteFile(filepath.Join(dir, "recipe.zst"), usualFormats.recipe, recipe.Form())
		}, "S-local on board 0: it is not logged as it replays: calls[0]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(sound)); err != nil {
				t.Fatal(err)
			}
			if err := c.damage(dir); err != nil {
				t.Fatal(err)
			}
			stored, err := Open(dir)
			if err == nil {
				err = stored.Verify(t.Context())
			}
			wantError(t, err, c.want)
		})
	}
}

func TestPlayingAgainExposesAnImpostor(t *testing.T) {
	dir := t.TempDir()
	runIn(t, dir, testRecipe(2), both(sampler), 2)
	stored := must(Open(dir))
	if err := stored.PlayAgain(t.Context(), both(sampler), Options{}); err != nil {
		t.Error(err)
	}
	wantError(t, stored.PlayAgain(t.Context(), both(renamed{must(scripted.Named("exact")), sampler}), Options{}), "playing again gives digest")
	wantError(t, stored.PlayAgain(t.Context(), both(must(scripted.Named("exact"))), Options{}), "needs the same team")
}
