// Prints, as JSON, what go/types takes each identifier of some packages for.
//
// After `--`, the arguments are their folders. Each file has a list of [offset, name, verdict], where the verdict is the
// offset of the declaration, "import", "elsewhere" or "no use". Offsets count characters.
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
)

var fset = token.NewFileSet()

func main() {
	config := types.Config{Importer: importer.ForCompiler(fset, "source", nil)}
	verdicts := map[string][][]any{}
	for _, folder := range os.Args[2:] {
		var files []*ast.File
		for _, name := range must(build.ImportDir(folder, 0)).GoFiles {
			files = append(files, must(parser.ParseFile(fset, filepath.Join(folder, name), nil, 0)))
		}
		info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
		must(config.Check(folder, fset, files, info))
		for _, file := range files {
			verdicts[fset.File(file.Pos()).Name()] = judge(file, info)
		}
	}
	os.Stdout.Write(must(json.Marshal(verdicts)))
}

func judge(file *ast.File, info *types.Info) (verdicts [][]any) {
	source := fset.File(file.Pos())
	characters := map[int]int{}
	for offset := range string(must(os.ReadFile(source.Name()))) {
		characters[offset] = len(characters)
	}
	skipped := map[ast.Node]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			skipped[node.Sel] = true
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				skipped[target] = node.Tok == token.DEFINE
			}
		case *ast.Ident:
			object := info.Uses[node]
			_, isImport := object.(*types.PkgName)
			_, isLabel := object.(*types.Label)
			var verdict any
			switch {
			case object == nil || skipped[node] || isLabel || object.Parent() == nil || object.Pos() == node.Pos():
				verdict = "no use"
			case isImport:
				verdict = "import"
			case fset.File(object.Pos()) != source:
				verdict = "elsewhere"
			default:
				verdict = characters[source.Offset(object.Pos())]
			}
			verdicts = append(verdicts, []any{characters[source.Offset(node.Pos())], node.Name, verdict})
		}
		return true
	})
	return verdicts
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
