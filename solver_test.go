package frugal_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// No solver runs in a member's turn. Imports cannot show that, since boards.Table.Best is one.
var (
	members = []string{"agents/member", "games/planning/pupil"}
	solvers = []string{"kernels/assign", "ceilings", "agents/scripted/belief", "games/planning/route"}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type listed struct {
	ImportPath, Dir, Export string
	GoFiles, Imports        []string
}

func goList(t *testing.T, args ...string) (packages []listed) {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-json=ImportPath,Dir,Export,GoFiles,Imports"}, args...)...)
	list.Stderr = t.Output()
	for values := json.NewDecoder(bytes.NewReader(must(list.Output()))); values.More(); {
		packages = append(packages, listed{})
		if err := values.Decode(&packages[len(packages)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return packages
}

// A program is the module's source. Only libraries are compiled, so an edit costs no build.
type program struct {
	files     *token.FileSet
	source    map[string][]*ast.File
	checked   map[string]*types.Package
	libraries types.Importer
}

func (p program) Import(path string) (*types.Package, error) {
	if pkg := p.checked[path]; pkg != nil {
		return pkg, nil
	}
	return p.libraries.Import(path)
}

// load returns the program, and the references of all its declarations.
func load(t *testing.T) (program, graph) {
	t.Helper()
	isOurs := func(path string) bool { return strings.HasPrefix(path+"/", module) }
	ours := slices.DeleteFunc(goList(t, "-deps", "./..."), func(pkg listed) bool { return !isOurs(pkg.ImportPath) })
	args, exports := []string{"-export"}, map[string]string{}
	for _, pkg := range ours {
		args = append(args, slices.DeleteFunc(pkg.Imports, isOurs)...)
	}
	for _, library := range goList(t, args...) {
		exports[library.ImportPath] = library.Export
	}

	p, g := program{files: token.NewFileSet(), source: map[string][]*ast.File{}, checked: map[string]*types.Package{}}, graph{}
	p.libraries = importer.ForCompiler(p.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, pkg := range ours { // each comes after those that it imports
		name := strings.TrimPrefix(pkg.ImportPath, module)
		for _, file := range pkg.GoFiles {
			p.source[name] = append(p.source[name], must(parser.ParseFile(p.files, filepath.Join(pkg.Dir, file), nil, parser.SkipObjectResolution)))
		}
		p.checked[pkg.ImportPath] = p.addReferences(g, name, p.source[name])
	}
	return p, g
}

// nodeOf names what may hold code, as "PACKAGE NAME": a function, a method, a package's
// variable, or a field of a function's type. For anything else it is empty.
func nodeOf(object types.Object) string {
	if object == nil || object.Pkg() == nil {
		return ""
	}
	pkg := strings.TrimPrefix(object.Pkg().Path(), module)
	switch object := object.(type) {
	case *types.Func:
		receiver := object.Origin().Signature().Recv()
		if receiver == nil {
			return pkg + " " + object.Name()
		}
		if types.IsInterface(receiver.Type()) {
			return anyMethod(object)
		}
		name, _, _ := strings.Cut(types.TypeString(receiver.Type(), func(*types.Package) string { return "" }), "[")
		return pkg + " " + strings.TrimPrefix(name, "*") + "." + object.Name()
	case *types.Var:
		if _, isFunc := object.Type().Underlying().(*types.Signature); object.IsField() && isFunc {
			return pkg + " field " + object.Name()
		}
		if object.Parent() == object.Pkg().Scope() {
			return pkg + " " + object.Name()
		}
	}
	return ""
}

// anyMethod stands for every method of the module that a call through an interface might mean.
func anyMethod(method *types.Func) string {
	return fmt.Sprintf("any %s/%d", method.Name(), method.Signature().Params().Len())
}

// addReferences links each of a package's declarations to all that it mentions, called or not.
// A variable or a field is linked to each declaration that sets it.
func (p program) addReferences(g graph, pkg string, files []*ast.File) *types.Package {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	checked := must((&types.Config{Importer: p}).Check(module+pkg, p.files, files, info))
	link := func(from, to string) {
		if from != "" && to != "" {
			g[from] = append(g[from], to)
		}
	}
	follow := func(name *ast.Ident, declaration ast.Node) {
		from := nodeOf(info.Defs[name])
		if method, ok := info.Defs[name].(*types.Func); ok && method.Signature().Recv() != nil {
			link(anyMethod(method), from)
		}
		sets := func(target ast.Node) {
			for n := range ast.Preorder(target) {
				if name, ok := n.(*ast.Ident); ok {
					if variable, ok := info.Uses[name].(*types.Var); ok {
						link(nodeOf(variable), from)
					}
				}
			}
		}
		for n := range ast.Preorder(declaration) {
			switch n := n.(type) {
			case *ast.Ident:
				link(from, nodeOf(info.Uses[n]))
			case *ast.AssignStmt:
				for _, target := range n.Lhs {
					sets(target)
				}
			case *ast.CompositeLit:
				fields, ok := info.TypeOf(n).Underlying().(*types.Struct)
				for i, element := range n.Elts {
					if keyed, isKeyed := element.(*ast.KeyValueExpr); isKeyed {
						sets(keyed.Key)
					} else if ok {
						link(nodeOf(fields.Field(i)), from)
					}
				}
			}
		}
	}
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				follow(n.Name, n)
			case *ast.ValueSpec:
				for _, name := range n.Names {
					follow(name, n)
				}
			default:
				return true
			}
			return false
		})
	}
	return checked
}

func (g graph) fromMemberToSolver() string {
	within := func(folders []string) func(string) bool {
		return func(node string) bool { return find(folders, strings.Fields(node)[0]) >= 0 }
	}
	from := slices.DeleteFunc(slices.Sorted(maps.Keys(g)), func(node string) bool { return !within(members)(node) })
	return strings.Join(g.route(from, within(solvers)), " -> ")
}

func TestAMemberCannotReachASolver(t *testing.T) {
	p, g := load(t)
	if route := g.fromMemberToSolver(); route != "" {
		t.Fatal("a member reaches a solver:", route)
	}

	for cheat, through := range map[string]string{
		"func cheat(t boards.Table) { t.Best() }":                                       "boards Table.Best",
		"func (*Member) cheat(b boards.Board) { b.Score(boards.Matching{}) }":           "boards Board.Score",
		"var cheat = boards.Table.Best":                                                 "boards Table.Best",
		"func cheat(t struct{ boards.Table }) any { return t.Best }":                    "boards Table.Best",
		"func cheat(s interface{ Best() (boards.Matching, int) }) { s.Best() }":         "any Best/0",
		"func cheat(g *conductor.Game) { g.Apply(conductor.Reply{}) }":                  "conductor Game.Apply",
		"func cheat(g *game.Any, m game.Match[any, any]) { g.Solver.Bounds(m, false) }": "any Bounds/2",
		"func cheat(g *game.Any, m game.Match[any, any]) { g.Start(m) }":                "game field Start",
	} {
		source := "package member\n"
		for _, pkg := range []string{"boards", "conductor", "game"} {
			if strings.Contains(cheat, pkg+".") {
				source += fmt.Sprintf("import %q\n", module+pkg)
			}
		}
		cheating := maps.Clone(g)
		p.addReferences(cheating, members[0], append(slices.Clip(p.source[members[0]]), must(parser.ParseFile(p.files, "cheat.go", source+cheat, 0))))
		if route := cheating.fromMemberToSolver(); !strings.Contains(route, "cheat -> "+through) {
			t.Errorf("%s: found the route %q", cheat, route)
		}
	}
}
