package frugal_test

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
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
	"kernels", "internal/store", "model", "boards", "ceilings", "conductor",
	"agents/scripted/belief", "agents/member/prompt", "agents/member", "agents", "trainer", "actors", "internal/survey", "evaluation", "evaluation", "selfplay", "internal", "cmd", "examples",
}

// leaves may be imported by anyone, and import only the store and each other.
var leaves = []string{"internal/random", "model/bpe", "internal/text/settings", "internal/text/sheet", "internal/text/terminal", "internal/text/textfile"}

// No solver runs in a member's turn.
var (
	members = []string{"agents/member", "agents/member", "agents/member/prompt", "model"}
	solvers = []string{"kernels/assign", "ceilings", "agents/scripted/belief", "agents/scripted"}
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

// objection says why one package of the project may not import another, or is empty.
func objection(pkg, imported string) string {
	switch {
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
	case find(members, pkg) >= 0 && find(solvers, imported) >= 0:
		return "no solver may run in a member's turn"
	}
	return ""
}

// It reads the source, so that files for other processors count too. Tests may import anything.
func TestPackagesImportInTheOrderOfTheDesign(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || file == ".":
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._")):
			return fs.SkipDir
		case !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range source.Imports {
			if imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
				checked++
				if reason := objection(path.Dir(file), imported); reason != "" {
					t.Errorf("%s imports %s: %s", file, imported, reason)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestEachImportRuleCanFire(t *testing.T) {
	for _, test := range []struct {
		pkg, imported string
		allowed       bool
	}{
		{"boards", "kernels/assign", true},
		{"kernels/assign", "boards", false},
		{"model", "boards", false},
		{"internal/jobs/run", "selfplay", true},
		{"selfplay", "internal/jobs/run", false},
		{"kernels", "internal/random", true},
		{"model/bpe", "internal/store", true},
		{"model/bpe", "kernels", false},
		{"agents/scripted", "ceilings", true},
		{"agents/member", "agents/scripted", false},
		{"model", "kernels/assign", false},
		{"cmd/frugal", "unlisted", false},
	} {
		if reason := objection(test.pkg, test.imported); (reason == "") != test.allowed {
			t.Errorf("%s importing %s: allowed is %v, but the objection is %q", test.pkg, test.imported, test.allowed, reason)
		}
	}
}
