package detector

import (
	"context"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"time"
)

// Version changes when the tool does. Of a command that is not shipped it is a digest of the
// program and of the files that its arguments name, such as a script or a jar.
func (t *Tool) Version(ctx context.Context, language string) (string, error) {
	if err := t.Check(language); err != nil {
		return "", err
	}
	words := t.Line(Job{Language: language})
	program, err := locate(words[0])
	if err != nil {
		return "", err
	}
	if t.version != nil {
		if v, err := t.version(ctx, program); v != "" || ctx.Err() != nil {
			return v, ctx.Err()
		} else if err != nil {
			return "", t.cannotStart(err.Error())
		}
		words = words[:1]
	}
	digest := sha256.New()
	for _, file := range append([]string{program}, words[1:]...) {
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if f, err := os.Open(file); err == nil { // a program may be executable and not readable
			_, err = io.Copy(digest, f)
			if _ = f.Close(); err != nil {
				return "", err
			}
		}
	}
	return fmt.Sprintf("sha256:%x", digest.Sum(nil)[:6]), nil
}

var versionLine = regexp.MustCompile(`(?m)^(\w+ v?\d+\.\d+\S*|Build .*\d)`)

// asked fails if the program does, as when it lacks its runtime. If it only names no version, the digest serves.
func asked(flag string) func(context.Context, string) (string, error) {
	return func(ctx context.Context, program string) (string, error) {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		var stderr tail
		cmd := launch(ctx, program, flag)
		cmd.Stderr = &stderr
		out, err := cmd.Output()
		if err != nil {
			err = fmt.Errorf("%s %s: %w: %s", program, flag, err, strings.TrimSpace(string(stderr)))
		}
		return string(versionLine.Find(out)), err
	}
}

// built is the version that the go command recorded, if that tells one build from another.
func built(_ context.Context, program string) (string, error) {
	info, err := buildinfo.ReadFile(program)
	if err == nil && strings.HasPrefix(info.Main.Version, "v") && !strings.HasSuffix(info.Main.Version, "+dirty") {
		return info.Main.Version, nil
	}
	return "", nil
}
