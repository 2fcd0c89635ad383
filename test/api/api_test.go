// Package api checks that the public Go packages keep what each release exported.
package api

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

func TestReleasedAPIRemains(t *testing.T) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", openExportData)
	var lines []string
	for _, path := range []string{"fleetgen/evaluator", "fleetgen/templates"} {
		public, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range public.Scope().Names() {
			if token.IsExported(name) {
				lines = append(lines, describe(path+"."+name, public.Scope().Lookup(name))...)
			}
		}
	}
	testenv.KeepsReleased(t, "api.txt", lines)
}

func openExportData(path string) (io.ReadCloser, error) {
	list := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path)
	list.Dir = testenv.Root()
	list.Stderr = os.Stderr
	file, err := list.Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(file)))
}

// describe gives each field and method a line of its own, so that adding one changes no line.
func describe(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, object.Type(), object.Val().ExactString())}
	case *types.TypeName:
		return append(describeFields(name, object.Type()), describeMethods(name, object.Type())...)
	case *types.Var:
		return []string{name + " var " + typeText(object.Type())}
	default:
		return []string{name + " " + typeText(object.Type())}
	}
}

func describeFields(name string, named types.Type) []string {
	structure, isStruct := named.Underlying().(*types.Struct)
	if !isStruct {
		return []string{name + " type " + typeText(named.Underlying())}
	}
	lines := []string{name + " type struct"}
	for field := range structure.Fields() {
		if !field.Exported() {
			continue
		}
		lines = append(lines, name+"."+field.Name()+" field "+typeText(field.Type()))
		if field.Embedded() {
			lines = append(lines, name+" embeds "+field.Name())
		}
	}
	return lines
}

func describeMethods(name string, named types.Type) []string {
	var lines []string
	for receiver, typ := range map[string]types.Type{"value": named, "pointer": types.NewPointer(named)} {
		for method := range types.NewMethodSet(typ).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, name+"."+method.Obj().Name()+" "+receiver+" method "+typeText(method.Type()))
			}
		}
	}
	return lines
}

// typeText leaves out the names of parameters, which no caller depends on.
func typeText(typ types.Type) string {
	function, isFunction := typ.(*types.Signature)
	if !isFunction {
		return typ.String()
	}
	parameters := typeList(function.Params())
	if function.Variadic() {
		parameters += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", parameters, typeList(function.Results()))
}

func typeList(tuple *types.Tuple) string {
	var texts []string
	for variable := range tuple.Variables() {
		texts = append(texts, typeText(variable.Type()))
	}
	return strings.Join(texts, ", ")
}
