package folders

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/person"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/release"
	"github.com/frugal/frugal/internal/report"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/terminal"
)

const guideFile = "BUNDLE.md"

// A Bundled folder has been checked as a referee would check it.
type Bundled struct {
	Folder string `json:"folder"`
	// Members counts those whose files lay outside the folder that was bundled.
	Members int          `json:"members"`
	Report  report.Files `json:"report"`
	// Play is set if it was verified as with --play.
	Play bool `json:"play"`
	Verification
}

// Bundle copies a finished folder to out, with its members, its report and a guide, and verifies the
// copy. moved has the files of any members that are no longer where the folder says.
func Bundle(ctx context.Context, dir, out string, moved []string, options evaluation.Options) (b Bundled, err error) {
	k, err := kindOf(dir)
	if err != nil {
		return b, err
	}
	if lies(out, dir) {
		return b, fmt.Errorf("%s: lies within %s; choose an --out beside it", out, dir)
	}
	evaluations, err := k.verify(ctx, dir, &Verification{})
	if err != nil {
		return b, err
	}
	files, filesErr := filesToBundle(dir)
	members, repeats, err := membersToBundle(dir, evaluations, moved)
	if err := cmp.Or(filesErr, err); err != nil {
		return b, err
	}
	if err := store.KeepPrivate(out, append(slices.Collect(maps.Values(members)), dir)...); err != nil {
		return b, err
	}
	maps.Copy(files, members)
	// The recipe goes first, since it marks a copy that was cut short as Frugal's own.
	copies := []store.Output{copyOf(files[store.RecipeFile], filepath.Join(out, store.RecipeFile))}
	delete(files, store.RecipeFile)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		copies = append(copies, copyOf(files[name], filepath.Join(out, name)))
	}
	play := repeats && k.noPlay == ""
	if err := store.Publish("bundle", guideTo(out, store.Provenance(dir), play), copies...); err != nil {
		return b, err
	}
	b = Bundled{Folder: out, Members: len(members), Play: play}
	if b.Verification, err = Verify(ctx, out, play, options); err != nil {
		return b, fmt.Errorf("the copy does not verify, so do not send it: %w", err)
	}
	b.Report, err = Report(ctx, out, "")
	return b, err
}

// lies reports whether a path is a folder, or is below it.
func lies(path, dir string) bool {
	path, pathErr := filepath.Abs(path)
	dir, dirErr := filepath.Abs(dir)
	way, err := filepath.Rel(dir, path)
	return cmp.Or(pathErr, dirErr, err) == nil && filepath.IsLocal(way)
}

// filesToBundle returns each file's path, by its name in the bundle. It leaves out what is written afresh, and
// all that is hidden but the notes of logs' sizes.
func filesToBundle(dir string) (map[string]string, error) {
	files := map[string]string{}
	return files, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".") && filepath.Ext(name) != ".size"
		switch skip := hidden || slices.Contains([]string{"report.html", "report-files", guideFile}, name); {
		case skip && entry.IsDir():
			return fs.SkipDir
		case !skip && !entry.IsDir():
			files[filepath.FromSlash(name)] = filepath.Join(dir, name)
		}
		return nil
	})
}

// membersToBundle returns the files that a copy of dir would lack, and whether every team can play again.
func membersToBundle(dir string, evaluations, moved []string) (files map[string]string, repeats bool, err error) {
	files, repeats = map[string]string{}, true
	for _, folder := range evaluations {
		stored, err := evaluation.OpenFinished(folder)
		if err != nil {
			return nil, false, err
		}
		for _, seat := range stored.Recipe.Players {
			if transport.Opens(seat.Source) || slices.Contains([]string{"", person.Name, game.RecordedPlayer}, seat.Source) {
				repeats = false
				continue
			}
			file, moves := players.MemberFile(seat, stored.Dir)
			if name := players.BundledName(seat); file != "" && (!moves || !lies(file, dir)) && files[name] == "" {
				if files[name], err = findMember(stored, seat, append([]string{file}, moved...)); err != nil {
					return nil, false, err
				}
			}
		}
	}
	return files, repeats, nil
}

func findMember(stored *evaluation.Stored, seat game.Seat, files []string) (string, error) {
	var cause error
	for _, file := range files {
		member, err := players.Open(stored.Recipe.Game, file)
		if err == nil && game.SeatOf(member).Key() == seat.Key() {
			return file, nil
		}
		cause = cmp.Or(err, fmt.Errorf("%s: holds another member", file))
	}
	return "", fmt.Errorf("%s: was played by %s, whose file --member can name: %w", stored.Dir, seat, cause)
}

func copyOf(from, to string) store.Output {
	return store.Output{Path: to, Write: func(w io.Writer) error {
		if info, err := os.Stat(from); err != nil || !info.Mode().IsRegular() {
			return cmp.Or(err, fmt.Errorf("%s: not a regular file", from))
		}
		file, err := os.Open(from)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(w, file)
		return err
	}}
}

const guideText = `# How to check these results

Open report.html. Its figures and tables are in report-files, where report.tex sets them all.

This replays every transcript under the rules, and works every figure and verdict out again:

    %s

%s It needs no other file and no network, and its exit status is 0 only if all holds.

The bundle was checked by:

    %s
`

func guideTo(out string, makers []store.Invocation, play bool) store.Output {
	check, reach := release.Program()+" verify .", "It calls no player, since these cannot play again from the folder alone."
	if play {
		check, reach = check+" --play", "The players then play every episode afresh, and must give the same bits."
	}
	text := fmt.Sprintf(guideText, check, reach, release.Program()+" "+release.Build())
	if makers != nil {
		text += "\nIts results were made by:\n\n"
	}
	for _, maker := range makers {
		text += "    " + terminal.Printable(maker.Line()+"    # "+maker.Version) + "\n"
	}
	return store.Output{Path: filepath.Join(out, guideFile), Write: func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}}
}
