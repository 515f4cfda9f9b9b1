package java

import (
	"archive/zip"
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/jdk"
)

//go:embed worker/*.java
var embedded embed.FS

var sources = jdk.Sources{FS: embedded}

const (
	oldestJDK  = 17
	installJDK = "install one, for example with `sudo apt-get install default-jdk-headless` or `brew install openjdk`, or set JAVA_HOME"
)

// jvmFlags make a JVM start quickly, and behave alike on all machines.
var jvmFlags = []string{
	"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms64m", "-Xmx512m", "-Xss64m",
	"-Xlog:disable", "-XX:+DisplayVMOutputToStderr", // standard output is for answers
	"-XX:-StackTraceInThrowable", "-XX:-ShowCodeDetailsInExceptionMessages", // both would show the names of methods
	"-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC",
}

// workerCommand returns the command that starts a worker. It builds what the cache lacks for these sources and this JDK.
func workerCommand(ctx context.Context) ([]string, error) {
	bin, err := jdk.Bin()
	if err != nil {
		return nil, fmt.Errorf("comparing Java methods needs a JDK (%d or later), and javac is not on PATH; %s", oldestJDK, installJDK)
	}
	key := slices.Concat([]string{bin}, jvmFlags, sources.Key())
	if info, err := os.Stat(filepath.Join(bin, "..", "lib", "modules")); err == nil {
		key = append(key, info.ModTime().UTC().String())
	}
	built, err := cache.Entry("equiv-java", cache.Key(key...), func(draft, _ string) error { return compile(ctx, bin, draft) })
	if err != nil {
		return nil, err
	}
	jar := filepath.Join(built, "worker.jar")
	with := func(flag string) []string {
		return slices.Concat([]string{filepath.Join(bin, "java"), flag}, jvmFlags, []string{"-cp", jar, "bddup.Worker"})
	}
	// An archive is good for one path and date of the jar, so it is made once the jar is in place.
	info, err := os.Stat(jar)
	if err != nil {
		return nil, fmt.Errorf("bddup's cache is damaged: %w; delete %s", err, built)
	}
	archived, err := cache.Entry("equiv-java", cache.Key(jar, info.ModTime().UTC().String()), func(draft, _ string) error {
		return warmUp(ctx, draft, with("-XX:ArchiveClassesAtExit="+filepath.Join(draft, "worker.jsa")))
	})
	if err != nil { // it only saves time, and not every JVM can make one
		return with("-Xshare:auto"), ctx.Err()
	}
	return with("-XX:SharedArchiveFile=" + filepath.Join(archived, "worker.jsa")), nil
}

func compile(ctx context.Context, bin, dir string) error {
	files, err := sources.Unpack(dir)
	if err != nil {
		return err
	}
	javac := filepath.Join(bin, "javac")
	flags := strings.Fields("-J-XX:TieredStopAtLevel=1 -nowarn -proc:none -XDstringConcat=inline -cp classes -d classes")
	cmd := exec.CommandContext(ctx, javac, append(flags, files...)...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		version, _ := exec.CommandContext(ctx, javac, "-version").CombinedOutput() // without one, the compiler's own words follow
		if found := regexp.MustCompile(`javac (\d+)\S*`).FindSubmatch(version); found != nil {
			if major, _ := strconv.Atoi(string(found[1])); major < oldestJDK {
				return fmt.Errorf("comparing Java methods needs a JDK of version %d or later, and this is %s; %s", oldestJDK, found[0], installJDK)
			}
		}
		return fmt.Errorf("cannot compile bddup's runner of Java methods: %w\n%s", err, bytes.TrimSpace(output))
	}
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	if err := errors.Join(w.AddFS(os.DirFS(filepath.Join(dir, "classes"))), w.Close()); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "worker.jar"), jar.Bytes(), 0o600)
}

// warmUpSource uses as much of the compiler as most methods do.
const warmUpSource = `package warmup;
import java.util.*;
public class WarmUp {
  private static final double[] WEIGHTS = {0.5, 2};
  static int calls;
  @Deprecated public String sum(List<Integer> numbers, double x, String text) {
    calls++;
    for (int n : numbers) { try { x += n > 1 && n != 3 ? Math.abs(WEIGHTS[n]) : (long) -x; } catch (RuntimeException e) { break; } }
    for (int i = 0; i < 2; i++) switch (i) { case 0: continue; default: numbers.removeIf(n -> n == null); }
    while (x < 0) { System.out.println(x); x = 1; }
    if (!text.equals("a")) throw new IllegalStateException();
    return new ArrayList<>(numbers) + text + x;
  }
}`

// warmUp has a JVM do each kind of work and then end by itself, so that it archives
// the classes that it has loaded. That halves the time that later ones need for a pair.
func warmUp(ctx context.Context, dir string, command []string) error {
	file := filepath.Join(dir, "WarmUp.java")
	if err := os.WriteFile(file, []byte(warmUpSource), 0o600); err != nil {
		return err
	}
	limits := subject.Limits{Tests: 5, Elements: 5, Timeout: time.Minute}
	l := &language{pool: newPool(ctx, dir, append(command, arguments(limits)...))}
	defer func() { _ = l.Close() }() // it cannot fail
	functions, _, err := l.Extract(ctx, []string{file})
	if err != nil || len(functions) == 0 {
		return errors.Join(err, errors.New("the warm-up source has no method"))
	}
	p, err := l.Prepare(ctx, functions[0])
	if err != nil {
		return err
	}
	inputs := l.Shared(functions[0])
	_, ran := p.Run(ctx, inputs, subject.Mode{})
	_, explored := p.Explore(ctx)
	w, err := l.take(ctx)
	if err := errors.Join(ran, explored, err); err != nil {
		return err
	}
	defer w.kill()
	return errors.Join(w.stdin.Close(), w.cmd.Wait())
}
