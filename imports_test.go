package frugal_test

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/frugal/frugal/"

// order lists the folders so that each imports only those before it. A
// subfolder that is not listed ranks with its parent.
var order = []string{
	"kernels", "internal/store", "model", "trainer", "game", "internal/store/seal", "boards", "ceilings", "conductor",
	"agents", "env", "actors", "internal/survey", "evaluation", "selfplay", "games", "internal", "cli", "cmd", "examples",
}

// leaves may be imported by anyone, and import only the store and each other.
var leaves = []string{"internal/random", "internal/release", "internal/text", "model/bpe"}

// The general folders know no game, and so reach none of Assignment's packages.
var (
	general = []string{
		"kernels", "model", "trainer", "game", "env", "actors", "evaluation", "selfplay",
		"agents/guest", "agents/member/core", "agents/players", "agents/replytext", "agents/transport", "internal/workers",
	}
	assignments = []string{"kernels/assign", "boards", "ceilings", "conductor", "agents/member", "agents/scripted", "games"}
)

// find returns the index of the innermost folder that holds pkg, or -1.
func find(folders []string, pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.Index(folders, pkg); i >= 0 {
			return i
		}
	}
	return -1
}

// knowsAGame reports whether a package lies in one of Assignment's folders, and is not itself listed as general.
func knowsAGame(pkg string) bool {
	return find(assignments, pkg) >= 0 && !slices.Contains(general, pkg)
}

// A graph has what each of its nodes refers to.
type graph map[string][]string

// route returns a shortest way from one of some nodes to one that is wanted, or nil.
func (g graph) route(from []string, wanted func(node string) bool) []string {
	routes, queue := map[string][]string{}, slices.Clone(from)
	for _, node := range from {
		routes[node] = []string{node}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		here := routes[queue[0]]
		if wanted(queue[0]) {
			return here
		}
		for _, next := range g[queue[0]] {
			if routes[next] == nil {
				routes[next], queue = append(slices.Clip(here), next), append(queue, next)
			}
		}
	}
	return nil
}

// objection says why one package of the project may not import another, or is empty.
func (g graph) objection(pkg, imported string) string {
	if find(general, pkg) >= 0 && !knowsAGame(pkg) {
		if route := g.route([]string{imported}, knowsAGame); route != nil {
			return "it must know no game, and reaches " + strings.Join(route, " -> ")
		}
	}
	switch {
	case strings.HasPrefix(pkg, "examples/") && slices.Contains(strings.Split(imported, "/"), "internal"):
		return "an example uses only public packages"
	case find(leaves, imported) >= 0:
		return ""
	case find(leaves, pkg) >= 0:
		if imported != "internal/store" {
			return "a leaf imports only the store and other leaves"
		}
	case find(order, pkg) < 0 || find(order, imported) < 0:
		return "one of them has no place in the order"
	case find(order, imported) > find(order, pkg):
		return fmt.Sprintf("%s comes after %s", order[find(order, imported)], order[find(order, pkg)])
	}
	return ""
}

// walk visits the repository's files and folders, apart from test data, output and hidden ones.
func walk(t *testing.T, visit func(name string, entry fs.DirEntry) error) {
	t.Helper()
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || slices.Contains([]string{"python", "runs", "dist"}, name) || strings.ContainsAny(entry.Name()[:1], "._")):
			return fs.SkipDir
		}
		return visit(name, entry)
	})
	if err != nil {
		t.Fatal(err)
	}
}

// imports reads the source, so that files for other processors count too. Tests may import anything.
func imports(t *testing.T) graph {
	t.Helper()
	g := graph{}
	walk(t, func(file string, _ fs.DirEntry) error {
		if !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return nil
		}
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := path.Dir(file)
		g[pkg] = slices.Clip(g[pkg]) // so that one which imports nothing is listed
		for _, spec := range source.Imports {
			if imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours && !slices.Contains(g[pkg], imported) {
				g[pkg] = append(g[pkg], imported)
			}
		}
		return nil
	})
	return g
}

func TestPackagesImportInTheOrderOfTheDesign(t *testing.T) {
	g := imports(t)
	for _, pkg := range slices.Sorted(maps.Keys(g)) {
		for _, imported := range g[pkg] {
			if reason := g.objection(pkg, imported); reason != "" {
				t.Errorf("%s imports %s: %s", pkg, imported, reason)
			}
		}
	}
	// A rule about a folder that has moved would hold of nothing.
	for _, folder := range slices.Concat(order, leaves, general, assignments, members, solvers) {
		if _, err := os.Stat(folder); err != nil {
			t.Error(err)
		}
	}
}

func TestEachImportRuleCanFire(t *testing.T) {
	g := imports(t)
	for _, test := range []struct{ pkg, imported, want string }{
		{"boards", "kernels/assign", ""},
		{"kernels/assign", "boards", "boards comes after kernels"},
		{"internal/jobs/run", "selfplay", ""},
		{"games/assignment", "internal/jobs/run", "internal comes after games"},
		{"selfplay", "agents/member", "must know no game"},
		{"agents/member/core", "boards", "must know no game"},
		{"kernels", "internal/random", ""},
		{"model/bpe", "internal/store", ""},
		{"model/bpe", "kernels", "a leaf"},
		{"cmd/frugal", "unlisted", "no place"},
		{"model", "kernels/assign", "must know no game"},
		{"evaluation", "conductor", "must know no game"},
		{"internal/workers", "agents", "reaches agents -> conductor"},
		{"examples/game", "cli", ""},
		{"examples/game", "internal/random", "only public"},
	} {
		if reason := g.objection(test.pkg, test.imported); (reason == "") != (test.want == "") || !strings.Contains(reason, test.want) {
			t.Errorf("%s importing %s: the objection is %q, want %q", test.pkg, test.imported, reason, test.want)
		}
	}
}

func TestNoTwoPackagesShareAName(t *testing.T) {
	first := map[string]string{}
	for pkg := range imports(t) {
		name := path.Base(pkg)
		if name == "builtin" || pkg == "examples/game" {
			continue
		}
		if other, taken := first[name]; taken {
			t.Errorf("%s and %s share a name", other, pkg)
		}
		first[name] = pkg
	}
}
