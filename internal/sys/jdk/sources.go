package jdk

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
)

//go:embed Json.java
var shared embed.FS

// Sources are the files of one of bddup's Java programs. Each program also gets the class bddup.Json.
type Sources struct{ embed.FS }

// Key returns the names and contents of all files, for the key of a cache entry.
func (s Sources) Key() (key []string) {
	s.each(func(name string, content []byte) { key = append(key, name, string(content)) })
	return key
}

// Unpack writes all files into dir, and returns the names of those that javac compiles.
func (s Sources) Unpack(dir string) (names []string, err error) {
	s.each(func(name string, _ []byte) {
		if path.Ext(name) == ".java" {
			names = append(names, name)
		}
	})
	return names, errors.Join(os.CopyFS(dir, s.FS), os.CopyFS(dir, shared))
}

func (s Sources) each(visit func(name string, content []byte)) {
	for _, files := range []embed.FS{s.FS, shared} {
		_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files cannot fail
			if content, err := files.ReadFile(name); err == nil { // it is no folder
				visit(name, content)
			}
			return nil
		})
	}
}
