package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// keep holds the product to a list in api/. With -update it adds to the list, and never takes away.
func keep(t *testing.T, name string, offered []string) {
	t.Helper()
	file := filepath.Join(moduleRoot, "api", name)
	text, err := os.ReadFile(file)
	check(t, err)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("%s was released, and is gone", line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(offered, promised...))))
	if *update {
		check(t, os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o666))
	} else if added := slices.DeleteFunc(all, func(line string) bool { return slices.Contains(promised, line) }); len(added) > 0 {
		t.Errorf("these would be new promises; if they are meant, record them with -update:\n%s", strings.Join(added, "\n"))
	}
}

func TestPromisedNamesAreKept(t *testing.T) {
	var offered []string
	for _, name := range filesIn(t, moduleRoot) {
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "internal/") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(moduleRoot, name), nil, parser.SkipObjectResolution)
		check(t, err)
		if file.Name.Name != "main" && ast.FileExports(file) {
			for _, line := range declarations(file) {
				offered = append(offered, file.Name.Name+": "+line)
			}
		}
	}
	keep(t, "go.txt", offered)
}

// declarations spells each name of a file with its type, and each field of a struct.
func declarations(file *ast.File) (lines []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil {
				lines = append(lines, node.Name.Name+" "+types.ExprString(node.Type))
			} else if receiver := types.ExprString(node.Recv.List[0].Type); ast.IsExported(strings.TrimPrefix(receiver, "*")) {
				lines = append(lines, fmt.Sprintf("(%s).%s %s", receiver, node.Name, types.ExprString(node.Type)))
			}
			return false
		case *ast.ValueSpec:
			for _, name := range node.Names {
				lines = append(lines, name.Name)
			}
		case *ast.TypeSpec:
			structure, isStruct := node.Type.(*ast.StructType)
			if !isStruct {
				lines = append(lines, node.Name.Name+" "+types.ExprString(node.Type))
				return false
			}
			lines = append(lines, node.Name.Name+" struct")
			for _, field := range structure.Fields.List {
				for _, name := range field.Names {
					lines = append(lines, fmt.Sprintf("%s.%s %s", node.Name, name, types.ExprString(field.Type)))
				}
			}
		}
		return true
	})
	return lines
}

func TestPromisedFlagsAreKept(t *testing.T) {
	var offered []string
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		offered = append(offered, cmd.CommandPath())
		cmd.Flags().VisitAll(func(f *pflag.Flag) { offered = append(offered, cmd.CommandPath()+" --"+f.Name) })
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(newRoot())
	keep(t, "flags.txt", offered)
}

// jsonCommands run in order, in a copy of the examples.
var jsonCommands = []string{
	"ceilings --count 2", "eval --player scripted:ask --count 2 --arms T-dialogue --out played", "replay played", "replay played --ladder",
	"compare played played", "verify played", "status played", "report played", "skills --player scripted:exact --count 2",
	"run study.toml --out run", "e1 sealed/registration.toml --out experiment", "crossplay scripted:tell scripted:ask --count 2 --out pairs",
	"eval --rules dialop --player scripted:tell --count 1 --out dialop", "study cascade registered/cascade.toml --out cascade",
	"task train task", "task test task", "task predict task study.toml --plain",
}

func TestPromisedJSONFieldsAreKept(t *testing.T) {
	var offered []string
	dir := copyOf(t, current)
	for _, line := range jsonCommands {
		t.Run(line, func(t *testing.T) {
			t.Chdir(dir)
			var output strings.Builder
			root := newRoot()
			root.SetArgs(append(strings.Fields(line), "--json"))
			root.SetOut(&output)
			root.SetErr(t.Output())
			check(t, root.ExecuteContext(t.Context()))
			var value any
			check(t, json.Unmarshal([]byte(output.String()), &value))
			command, _, _ := strings.Cut(line, " --")
			eachField(command+": ", value, func(name string) { offered = append(offered, name) })
		})
	}
	keep(t, "json.txt", offered)
}
