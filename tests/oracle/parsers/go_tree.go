// A program that prints the trees of go/parser, in the form that tests/oracle/trees.py describes.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"reflect"
)

type request struct {
	Text    string
	Compile bool
}

type fields map[string][]any

var ignoredFields = map[string]bool{"Doc": true, "Comment": true, "Comments": true, "Imports": true, "Unresolved": true}

// A converter turns the nodes of one file into plain nodes.
type converter struct {
	file *token.File
	// The offset in characters of each offset in bytes.
	characters []int
}

func newConverter(file *token.File, text string) converter {
	characters := make([]int, len(text)+1)
	count := 0
	for offset := range text {
		characters[offset] = count
		count++
	}
	characters[len(text)] = count
	return converter{file, characters}
}

func (c converter) offset(position token.Pos) int {
	return c.characters[c.file.Offset(position)]
}

func (c converter) plain(kind, value string, node ast.Node, children fields) []any {
	return []any{kind, value, c.offset(node.Pos()), c.offset(node.End()), children}
}

func (c converter) convert(node ast.Node) []any {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return c.convert(node.X)
	case *ast.Ident:
		return c.plain("Identifier", node.Name, node, fields{})
	case *ast.ExprStmt:
		return c.plain("ExpressionStatement", "", node, fields{"expression": {c.convert(node.X)}})
	case *ast.SelectorExpr:
		name := c.plain("Property", node.Sel.Name, node.Sel, fields{})
		return c.plain("SelectorExpr", "", node, fields{"X": {c.convert(node.X)}, "Sel": {name}})
	case *ast.CallExpr:
		return c.call(node)
	}
	return c.anyNode(node)
}

func (c converter) call(node *ast.CallExpr) []any {
	children := fields{"Fun": {c.convert(node.Fun)}}
	for index, argument := range node.Args {
		converted := c.convert(argument)
		if node.Ellipsis.IsValid() && index == len(node.Args)-1 {
			converted = c.plain("Spread", "", argument, fields{"expression": {converted}})
		}
		children["arguments"] = append(children["arguments"], converted)
	}
	return c.plain("CallExpr", "", node, children)
}

// anyNode converts a node by reflection: its nodes become its fields, and its tokens and flags its value.
func (c converter) anyNode(node ast.Node) []any {
	structure := reflect.ValueOf(node).Elem()
	value := ""
	children := fields{}
	for index := range structure.NumField() {
		name := structure.Type().Field(index).Name
		field := structure.Field(index)
		switch content := field.Interface().(type) {
		case token.Token, ast.ChanDir, string, bool:
			value += fmt.Sprint(content)
		case token.Pos:
			if name == "Assign" && content.IsValid() {
				value += "alias"
			}
		default:
			if ignoredFields[name] {
				continue
			}
			if nodes := c.nodesIn(field); len(nodes) > 0 {
				children[name] = nodes
			}
		}
	}
	return c.plain(structure.Type().Name(), value, node, children)
}

func (c converter) nodesIn(field reflect.Value) (nodes []any) {
	if field.Kind() == reflect.Slice {
		for index := range field.Len() {
			nodes = append(nodes, c.nodesIn(field.Index(index))...)
		}
		return nodes
	}
	node, isNode := field.Interface().(ast.Node)
	_, isEmpty := node.(*ast.EmptyStmt)
	if !isNode || isEmpty || field.IsNil() {
		return nil
	}
	return []any{c.convert(node)}
}

func (c converter) comments(file *ast.File) []any {
	found := []any{}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			found = append(found, []any{c.offset(comment.Pos()), comment.Text})
		}
	}
	return found
}

func answer(asked request) map[string]any {
	mode := parser.ParseComments | parser.SkipObjectResolution
	if asked.Compile {
		mode = parser.DeclarationErrors
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", asked.Text, mode)
	errors := []any{}
	if list, failed := err.(scanner.ErrorList); failed {
		for _, each := range list {
			errors = append(errors, []any{each.Pos.Line, each.Msg})
		}
	}
	if err != nil || asked.Compile {
		return map[string]any{"errors": errors}
	}
	c := newConverter(files.File(file.Pos()), asked.Text)
	return map[string]any{"errors": errors, "tree": c.convert(file), "comments": c.comments(file)}
}

func main() {
	input := json.NewDecoder(os.Stdin)
	output := json.NewEncoder(os.Stdout)
	for input.More() {
		var asked request
		if err := input.Decode(&asked); err != nil {
			panic(err)
		}
		if err := output.Encode(answer(asked)); err != nil {
			panic(err)
		}
	}
}
