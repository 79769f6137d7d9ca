// Package api_test holds the public Go API to its record, go.txt, and the
// packages to their layers.
package api_test

import (
	"fmt"
	"go/types"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/sortie/sortie/internal/testing/testenv"
)

const module = "github.com/sortie/sortie/"

// publicPackages lists what other programs may import.
var publicPackages = []string{"board", "combat", "odds", "game", "bot", "bot/bottest", "bot/expert", "record", "arena"}

var load = sync.OnceValues(func() ([]*packages.Package, error) {
	var patterns []string
	for _, name := range publicPackages {
		patterns = append(patterns, module+name)
	}
	return packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, patterns...)
})

// dependOnSources lists the module's folders, so that go test does not reuse a
// result once a file has changed. It cannot see what [packages.Load] reads.
func dependOnSources(t *testing.T) {
	err := fs.WalkDir(os.DirFS(testenv.Root()), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func public(t *testing.T) []*packages.Package {
	dependOnSources(t)
	loaded, err := load()
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	return loaded
}

func TestThePublicAPIKeepsItsPromises(t *testing.T) {
	var offered []string
	for _, pkg := range public(t) {
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() {
				for _, feature := range features(object) {
					offered = append(offered, strings.TrimPrefix(pkg.PkgPath, module)+"."+name+feature)
				}
			}
		}
	}
	testenv.Promised(t, "go.txt", offered)
}

func TestNoOtherPackageIsPublic(t *testing.T) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles}, module+"...")
	if err != nil {
		t.Fatal(err)
	}
	for _, pkg := range all {
		name := strings.TrimPrefix(pkg.PkgPath, module)
		if importable := pkg.Name != "main" && len(pkg.GoFiles) > 0 && !strings.Contains(name, "internal/"); importable != slices.Contains(publicPackages, name) {
			t.Errorf("%s is public, or listed as such, but not both", name)
		}
	}
}

// features lists what programs may rely on in one exported name. Adding a field
// or a method breaks none of them, unless it is to an interface.
func features(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		if kind, basic := object.Type().(*types.Basic); basic && kind.Info()&types.IsUntyped != 0 {
			return []string{" const " + spell(kind)} // a version, a limit or a default, whose value may move
		}
		return []string{fmt.Sprintf(" const %s = %s", spell(object.Type()), object.Val())}
	case *types.Var:
		return []string{" var " + spell(object.Type())}
	case *types.Func:
		return []string{" " + spell(object.Type())}
	}
	named := object.Type().(*types.Named)
	found := []string{" type " + spell(named.Underlying())}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		found = []string{" type struct"}
		for field := range fields.Fields() {
			if field.Exported() {
				found = append(found, "."+field.Name()+" field "+spell(field.Type()))
			}
		}
	}
	if types.Comparable(named) {
		found = append(found, " comparable")
	}
	for method := range named.Methods() {
		if method.Exported() {
			found = append(found, fmt.Sprintf(".%s method of %s %s", method.Name(), spell(method.Signature().Recv().Type()), spell(method.Type())))
		}
	}
	return found
}

// spell writes a type without the names of parameters, which may change freely.
func spell(t types.Type) string {
	switch t := t.(type) {
	case *types.Signature:
		unnamed := func(tuple *types.Tuple) *types.Tuple {
			var bare []*types.Var
			for v := range tuple.Variables() {
				bare = append(bare, types.NewParam(0, nil, "", v.Type()))
			}
			return types.NewTuple(bare...)
		}
		return types.TypeString(types.NewSignatureType(nil, nil, nil, unnamed(t.Params()), unnamed(t.Results()), t.Variadic()), (*types.Package).Name)
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Name()+" "+spell(method.Type()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	}
	return types.TypeString(t, (*types.Package).Name)
}
