package agentboard

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"agentboard/internal/released"
)

func TestReleasedSettingsStay(t *testing.T) {
	var lines []string
	for name, text := range read(t, "schemas/*.json") {
		var schema any
		if err := json.Unmarshal(text, &schema); err != nil {
			t.Fatal(name, err)
		}
		lines = append(lines, released.Schema(strings.TrimSuffix(filepath.Base(name), ".json"), schema)...)
	}
	for name, source := range read(t, "internal/*/*.go", "client/*.go", "client/llm/*.go", "client/python/src/agentboard/*.py") {
		if !strings.Contains(name, "test") && !strings.HasPrefix(name, "internal/rig/") {
			for _, variable := range regexp.MustCompile(`\b(AGENT_BOARD|KANBAN|JEVALAN)(_[A-Z]+)+\b`).FindAllString(string(source), -1) {
				lines = append(lines, "$"+variable)
			}
		}
	}
	released.Keep(t, "settings.txt", lines)
}

// The tests in e2e hold the broker to the document.
func TestReleasedRoutesStay(t *testing.T) {
	type body struct {
		Content map[string]struct{ Schema any }
	}
	var document struct {
		Paths map[string]map[string]struct {
			Parameters  []struct{ Name, In string }
			RequestBody body `yaml:"requestBody"`
			Responses   map[string]body
		}
		Components struct{ Schemas map[string]any }
	}
	if err := yaml.Unmarshal(read(t, "docs/openapi.yaml")["docs/openapi.yaml"], &document); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for path, operations := range document.Paths {
		for method, operation := range operations {
			route := path + " " + strings.ToUpper(method)
			lines = append(lines, route)
			for _, p := range operation.Parameters {
				lines = append(lines, route+" "+p.In+" "+p.Name)
			}
			bodies := map[string]body{"body": operation.RequestBody}
			maps.Copy(bodies, operation.Responses)
			for name, b := range bodies {
				for _, content := range b.Content {
					lines = append(lines, released.Schema(route+" "+name, content.Schema)...)
				}
			}
		}
	}
	for name, schema := range document.Components.Schemas {
		lines = append(lines, released.Schema(name, schema)...)
	}
	released.Keep(t, "routes.txt", lines)
}

func TestReleasedGoClientStays(t *testing.T) {
	var lines []string
	for name, source := range read(t, "client/*.go", "client/*/*.go") {
		file, err := parser.ParseFile(token.NewFileSet(), name, source, 0)
		if err != nil {
			t.Fatal(err)
		} else if strings.HasSuffix(name, "_test.go") || !ast.FileExports(file) {
			continue
		}
		for _, declaration := range file.Decls {
			for _, line := range declared(declaration) {
				lines = append(lines, filepath.Dir(name)+": "+line)
			}
		}
	}
	released.Keep(t, "go.txt", lines)
}

func declared(declaration ast.Decl) (lines []string) {
	if f, ok := declaration.(*ast.FuncDecl); ok {
		if f.Recv == nil {
			return []string{f.Name.Name + signature(f.Type)}
		} else if receiver := strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*"); ast.IsExported(receiver) {
			return []string{receiver + "." + f.Name.Name + signature(f.Type)}
		}
		return nil
	}
	for _, spec := range declaration.(*ast.GenDecl).Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				lines = append(lines, name.Name)
			}
		case *ast.TypeSpec:
			structure, ok := spec.Type.(*ast.StructType)
			if !ok {
				lines = append(lines, spec.Name.Name+" "+types.ExprString(spec.Type))
				continue
			}
			lines = append(lines, spec.Name.Name+" struct")
			for _, field := range structure.Fields.List {
				for _, name := range field.Names {
					lines = append(lines, spec.Name.Name+"."+name.Name+" "+types.ExprString(field.Type))
				}
				if field.Names == nil {
					lines = append(lines, spec.Name.Name+" embeds "+types.ExprString(field.Type))
				}
			}
		}
	}
	return lines
}

// signature leaves out the names of parameters, which no caller depends on.
func signature(f *ast.FuncType) (text string) {
	for _, list := range []*ast.FieldList{f.Params, f.Results} {
		var kinds []string
		for i := 0; list != nil && i < len(list.List); i++ {
			for range max(len(list.List[i].Names), 1) {
				kinds = append(kinds, types.ExprString(list.List[i].Type))
			}
		}
		text += fmt.Sprintf("(%s)", strings.Join(kinds, ", "))
	}
	return strings.TrimSuffix(text, "()")
}
