package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// AmendFolder is [OpenFolder] for work whose recipe may change. If the folder has one, amend is given it
// under the lock, and makes the folder fit the recipe that it returns. That one then takes its place.
func AmendFolder[R any](dir string, f Format, recipe R, amend func(folder *Folder, stored R) (R, error)) (*Folder, error) {
	var stored R
	if ReadRecipe(dir, f, &stored) != nil {
		return OpenFolder(dir, f, recipe) // which names any fault
	}
	folder, err := openFolder(dir, f, stored)
	if err != nil {
		return nil, err
	}
	if recipe, err = amend(folder, stored); err == nil && folder.Refuse(f, recipe) != nil {
		err = WriteFile(folder.Path(RecipeFile), f, recipe)
	}
	if err == nil {
		err = folder.noteInvocation()
	}
	if err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}

// CopyTree replaces each file at or below a name in one folder by that of another. They are taken in order of name.
func CopyTree(to, from, name string) error {
	source := os.DirFS(from)
	return fs.WalkDir(source, name, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return inFile(from, err)
		}
		return Replace(filepath.Join(to, filepath.FromSlash(name)), func(w io.Writer) error {
			file, err := source.Open(name)
			if err != nil {
				return err
			}
			defer file.Close()
			_, err = io.Copy(w, file)
			return err
		})
	})
}
