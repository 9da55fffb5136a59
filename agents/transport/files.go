package transport

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/store"
)

const (
	maxFiles  = 2000    // bounds the search
	maxSource = 1 << 20 // bytes of the largest file that is searched for more names
)

var (
	shellWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\\.|[^\s"';&|<>()])+|>+`)
	quoting   = strings.NewReplacer(`"`, "", `'`, "", `\ `, " ")

	codeFile = regexp.MustCompile(`(?i)\.(?:py|sh|bash|[cm]?[jt]s|rb|pl|lua|php|r|jl|go)$`)
	// byProduct names what programs write for themselves.
	byProduct  = regexp.MustCompile(`(?i)(?:^|[._-])(?:logs?|(?:py)?caches?|tmp|lock|pid|out|err)(?:$|[._-])`)
	importLine = regexp.MustCompile(`(?m)(?:^|;)\s*(?:import|from|source|use|\.)\s.*|\b(?:require\w*|include|import_module)\b.*`)
	importName = regexp.MustCompile(`[\w./-]+`)
	quotedName = regexp.MustCompile(`"[^"\n]{1,200}"|'[^'\n]{1,200}'`)
)

// words splits a command about as a shell does, less the files that it sends output to.
func words(command string) (found []string) {
	previous := ""
	for _, word := range shellWord.FindAllString(command, -1) {
		if word[0] != '>' && !strings.HasPrefix(previous, ">") && previous != "tee" {
			found = append(found, quoting.Replace(word))
		}
		previous = word
	}
	return found
}

func isByProduct(path string) bool {
	return byProduct.MatchString(filepath.Base(path)) && !codeFile.MatchString(path)
}

// firstFile returns the contents of the first word that names a file. It is part of a
// program's identity, so that an edited script gets a folder of its own.
func firstFile(words []string) []byte {
	for _, word := range words {
		word = strings.Trim(word, `'"`)
		info, err := os.Stat(word)
		// A log would make the program another on each run.
		if err == nil && info.Mode().IsRegular() && info.Size() <= store.MaxRecordSize && (!isByProduct(word) || info.Mode()&0o100 != 0) {
			contents, _ := os.ReadFile(word) // what cannot be read has nothing to add
			return contents
		}
	}
	return nil
}

// A file is the state, before a program ran, of a file that it is likely to read.
type file struct {
	info   fs.FileInfo
	digest string
}

// files are keyed by their paths.
type files map[string]file

// filesOf finds the files and folders that a command names, and then those that their
// code imports or names. It cannot find all that a program reads.
func filesOf(command string) files {
	search := fileSearch{found: files{}, roots: []string{"."}}
	var names []string
	variables, previous := map[string]string{}, ""
	for _, word := range words(command) {
		word = os.Expand(word, func(name string) string { return cmp.Or(variables[name], os.Getenv(name)) })
		name, given, assigns := strings.Cut(word, "=")
		if assigns {
			variables[name], word = given, given
		}
		if rest, ok := strings.CutPrefix(word, "~/"); ok {
			word = filepath.Join(os.Getenv("HOME"), rest)
		}
		switch {
		case previous == "cd":
			search.roots = append(search.roots, search.places(word)...)
		case assigns && (name == "PYTHONPATH" || name == "PATH"):
		case assigns && (strings.Contains(command, "$"+name) || strings.Contains(command, "${"+name)): // it counts where it is used
		case previous == "-m":
			names = append(names, strings.ReplaceAll(word, ".", "/")+".py", strings.ReplaceAll(word, ".", "/")+"/__main__.py", word)
		default:
			names = append(append(names, word), words(word)...) // as in sh -c '...'
		}
		previous = word
	}
	search.roots = append(search.roots, filepath.SplitList(cmp.Or(variables["PYTHONPATH"], os.Getenv("PYTHONPATH")))...)
	for _, name := range names {
		for _, path := range search.places(name) {
			search.addAll(path)
		}
	}
	return search.found
}

type fileSearch struct {
	found files
	roots []string // the folders that a name may be relative to
}

func (s *fileSearch) places(name string, more ...string) (paths []string) {
	if filepath.IsAbs(name) {
		return []string{name}
	}
	for _, root := range slices.Concat(s.roots, more) {
		paths = append(paths, filepath.Join(root, name))
	}
	return paths
}

// addAll adds a file, or all in a folder. One that the command runs in holds too much else.
func (s *fileSearch) addAll(root string) {
	if s.add(root); slices.Contains(s.roots, root) || holdsWorkingFolder(root) {
		return
	}
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || len(s.found) >= maxFiles:
			return fs.SkipAll
		case !entry.IsDir():
			s.add(path)
		default:
			if _, err := store.FolderFormat(path); err == nil || isByProduct(path) || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" {
				return fs.SkipDir
			}
		}
		return nil
	})
}

func holdsWorkingFolder(dir string) bool {
	here, _ := os.Getwd() // with no name for it, nothing holds it
	dir, _ = filepath.Abs(dir)
	way, err := filepath.Rel(dir, here)
	return err == nil && filepath.IsLocal(way)
}

func (s *fileSearch) add(path string) {
	info, err := os.Stat(path)
	_, known := s.found[path]
	// A file of no size may be a device's, and a .env holds keys, which may be rotated.
	if known || err != nil || !info.Mode().IsRegular() || info.Size() == 0 || len(s.found) >= maxFiles ||
		isByProduct(path) && info.Mode()&0o100 == 0 || keyFile.MatchString(filepath.Base(path)) && !codeFile.MatchString(path) {
		return
	}
	s.found[path] = file{info, digestOf(path)}
	if info.Size() > maxSource {
		return
	}
	source, _ := os.ReadFile(path) // what cannot be read names nothing
	if !codeFile.MatchString(path) && !strings.HasPrefix(string(source), "#!") {
		return
	}
	var names []string
	extension := cmp.Or(filepath.Ext(path), ".py")
	for _, line := range importLine.FindAllString(string(source), -1) {
		from := ""
		for i, name := range importName.FindAllString(line, -1) {
			module := strings.ReplaceAll(strings.TrimLeft(name, "."), ".", "/")
			if i == 1 {
				from = module
			}
			names = append(names, name, name+extension, module+extension, module+"/__init__.py", filepath.Join(from, module)+extension)
		}
	}
	for _, quoted := range quotedName.FindAllString(string(source), -1) {
		name := quoted[1 : len(quoted)-1]
		names = append(names, name, strings.TrimPrefix(name, "/"))
	}
	if strings.HasSuffix(extension, "sh") {
		names = append(names, words(string(source))...)
	}
	for _, name := range names {
		for _, named := range s.places(name, filepath.Dir(path)) {
			s.add(named)
		}
	}
}

var keyFile = regexp.MustCompile(`(?i)(?:^|[._-])(?:env|(?:api)?keys?|token|secrets?|credentials?)(?:$|\.)`)

// digestOf returns a file's SHA-256, or "" if it cannot be read.
func digestOf(path string) string {
	opened, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer opened.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, opened); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func (f file) touched(path string) bool {
	now, err := os.Stat(path)
	return err != nil || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime())
}

// digests leaves out data that was written while the program ran, which is its own work.
func (f files) digests() map[string]string {
	digests := map[string]string{}
	for path, file := range f {
		if digests[path] = file.digest; !codeFile.MatchString(path) && file.touched(path) {
			digests[path] = ""
		}
	}
	return digests
}

// edited returns a file of code that is no longer as it was, or "".
func (f files) edited() string {
	for path, file := range f {
		if codeFile.MatchString(path) && file.touched(path) && digestOf(path) != file.digest {
			return path
		}
	}
	return ""
}
