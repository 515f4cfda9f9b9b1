package glue

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/jdk"
)

//go:embed java/*.java
var indexerSources embed.FS

// javaReport is what the indexer prints.
type javaReport struct {
	Definitions []struct {
		Definition
		Old bool // from the package cucumber.api
	}
	Types            map[string]string
	Warnings, Errors []string
}

func (x *Index) loadJava(ctx context.Context, dir string, found candidates) error {
	command, err := indexer(ctx)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	names := []string{dir, strings.Join(found.java, "\x00"), strings.Join(found.otherJava, "\x00")}
	cmd.Stdin = strings.NewReader(strings.Join(names, "\x00\x00"))
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	var report javaReport
	if err == nil { // JAVA_TOOL_OPTIONS may make the JVM print lines of its own
		_, output, _ = bytes.Cut(output, []byte{0})
		err = json.NewDecoder(bytes.NewReader(output)).Decode(&report)
	}
	if err != nil {
		return fmt.Errorf("cannot read the Java glue: %w\n%s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	if len(report.Errors) > 0 {
		return fmt.Errorf("%s; mend it, or set JAVA_HOME to a JDK that compiles the project", report.Errors[0])
	}
	x.Warnings = append(x.Warnings, report.Warnings...)
	for _, entry := range report.Definitions {
		d := &entry.Definition
		d.Language = Java
		if err := d.compileJava(entry.Old, report.Types); err != nil {
			x.warnf("%s: a step definition is left out, because its pattern cannot be read: %v", d.Where(), err)
			continue
		}
		for i, p := range d.Handler.Params {
			simpleName := p.Type[strings.LastIndex(p.Type, ".")+1:]
			d.Handler.Params[i].Kind = map[string]Kind{"DataTable": Table, "DocString": DocString}[simpleName]
		}
		if x.sources[d.File] == nil {
			if x.sources[d.File], err = os.ReadFile(filepath.Join(dir, d.File)); err != nil {
				return err
			}
		}
		x.Definitions = append(x.Definitions, d)
	}
	return nil
}

// indexer returns the command that starts the indexer, which it compiles if
// the cache has none for these sources and this JDK.
func indexer(ctx context.Context) ([]string, error) {
	bin, err := jdk.Bin()
	if err != nil {
		return nil, errors.New("reading Java glue needs javac, which is not on PATH; install a JDK (8 or later) or set JAVA_HOME")
	}
	javac, err := exec.LookPath(filepath.Join(bin, "javac")) // it adds the suffix on Windows
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(javac)
	if err != nil {
		return nil, err
	}
	tools := filepath.Join(bin, "..", "lib", "tools.jar") // where JDK 8 keeps its compiler
	flags := []string{"-nowarn", "-proc:none", "-encoding", "UTF-8", "-cp", tools, "-d", "."}
	sources := jdk.Sources{FS: indexerSources}
	key := append(sources.Key(), javac, info.ModTime().UTC().String())
	classes, err := cache.Entry("glue", cache.Key(key...), func(draft, _ string) error {
		names, err := sources.Unpack(draft)
		if err != nil {
			return err
		}
		cmd := exec.CommandContext(ctx, javac, append(flags, names...)...)
		cmd.Dir = draft
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("cannot compile bddup's reader of Java glue: %w\n%s", err, bytes.TrimSpace(output))
		}
		return nil
	})
	classes += string(os.PathListSeparator) + tools
	return []string{filepath.Join(bin, "java"), "-XX:TieredStopAtLevel=1", "-Xss16m", "-cp", classes, "Indexer"}, err
}
