package lsp

import (
	"net/url"
	"path"
	"regexp"
	"runtime"
	"strings"
)

// A system says how paths are spelt.
type system struct{ windows bool }

var host = system{runtime.GOOS == "windows"}

var drive = regexp.MustCompile(`^/[a-zA-Z]:`)

// pathOf returns "" for a URI that names no file.
func (s system) pathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" || !strings.HasPrefix(u.Path, "/") {
		return ""
	}
	name, remote := path.Clean(u.Path), u.Host != "" && u.Host != "localhost"
	switch {
	case !s.windows && remote:
		return ""
	case !s.windows:
		return name
	case remote:
		name = "//" + u.Host + name
	case strings.HasPrefix(u.Path, "//"): // a share, as Java writes it
		name = "/" + name
	case drive.MatchString(name):
		name = strings.ToUpper(name[1:2]) + ":/" + strings.TrimPrefix(name[3:], "/")
	}
	return strings.ReplaceAll(name, "/", `\`)
}

func (s system) uriOf(name string) string {
	u := url.URL{Scheme: "file", Path: name}
	if s.windows {
		name = strings.ReplaceAll(name, `\`, "/")
		if u.Path = "/" + name; strings.HasPrefix(name, "//") {
			u.Host, u.Path, _ = strings.Cut(name[2:], "/")
		}
	}
	return u.String()
}
