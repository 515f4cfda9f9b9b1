package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"
)

// Module describes the go.mod of example.com/shop. The zero value is a current one.
type Module struct {
	// Godog and Go are versions without a "v".
	Godog, Go string
	Testify   bool
}

// tidied maps a Module to the function that returns its files.
var tidied sync.Map

// Write puts a tidy go.mod and its go.sum into dir.
func (m Module) Write(dir string) error {
	m.Godog, m.Go = cmp.Or(m.Godog, "0.16.0"), cmp.Or(m.Go, "1.26.0")
	once, _ := tidied.LoadOrStore(m, sync.OnceValues(m.tidy))
	files, err := once.(func() ([]txtar.File, error))()
	if err != nil {
		return err
	}
	return writeMissing(dir, files)
}

func (m Module) tidy() ([]txtar.File, error) {
	dir, err := os.MkdirTemp("", "bddup-module-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // it is in the temporary folder
	mod := fmt.Sprintf("module example.com/shop\ngo %s\nrequire github.com/cucumber/godog v%s\n", m.Go, m.Godog)
	source := []string{"package shop", `import _ "github.com/cucumber/godog"`}
	if m.Testify {
		mod += "require github.com/stretchr/testify v1.11.1\n"
		source = append(source, `import _ "github.com/stretchr/testify/require"`)
	}
	err = writeMissing(dir, []txtar.File{{Name: "go.mod", Data: []byte(mod)}, {Name: "shop.go", Data: []byte(strings.Join(source, "\n"))}})
	if err != nil {
		return nil, err
	}
	if _, err := goCommand(dir, "mod", "tidy"); err != nil {
		return nil, err
	}
	files := []txtar.File{{Name: "go.mod"}, {Name: "go.sum"}}
	for i, f := range files {
		if files[i].Data, err = os.ReadFile(filepath.Join(dir, f.Name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// writeMissing leaves alone the files that are there already.
func writeMissing(dir string, files []txtar.File) error {
	for _, f := range files {
		path := filepath.Join(dir, filepath.FromSlash(f.Name))
		if _, err := os.Stat(path); err == nil {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, f.Data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
