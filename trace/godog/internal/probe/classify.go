package probe

import "strings"

// Class says what a call into a library can do.
type Class uint8

// The classes.
const (
	Unknown    Class = iota // a way out that the probe cannot follow
	Pure                    // computes from its arguments
	Mutating                // is Pure, but changes its receiver or an argument
	Silent                  // logs, locks or counts: no scenario is about it
	Chance                  // reads a clock, or makes up a name or a number
	Assertion               // fails the test unless its arguments agree
	ReadsFile               // looks at the file system
	WritesFile              // changes it
	Request                 // sends an HTTP request
	Process                 // runs a program
	Database                // sends SQL
	Effect                  // changes something else, by its arguments alone
)

func set(words string) map[string]bool {
	m := map[string]bool{}
	for _, w := range strings.Fields(words) {
		m[w] = true
	}
	return m
}

// byPackage gives the class of all in a package and below it, except for what
// byName lists.
var byPackage = table(map[Class]string{
	Pure: `strings strconv fmt math bytes regexp errors reflect unicode path time context cmp slices maps sort iter
		html mime hash crypto encoding text container compress archive image io bufio unique log/slog/internal
		net/url net/netip net/mail net/textproto net/http net/http/httptest net/http/httputil net/http/cookiejar
		os/exec database/sql runtime testing/fstest embed
		github.com/cucumber github.com/google/go-cmp github.com/google/uuid github.com/gofrs/uuid github.com/pkg/errors
		github.com/shopspring/decimal github.com/tidwall/gjson github.com/tidwall/sjson github.com/samber/lo
		github.com/PaesslerAG/jsonpath github.com/oliveagle/jsonpath github.com/sergi/go-diff github.com/pmezard/go-difflib
		github.com/kballard/go-shellquote github.com/google/shlex github.com/acarl005/stripansi github.com/davecgh/go-spew
		github.com/go-chi/chi github.com/gorilla/mux github.com/gin-gonic/gin github.com/labstack/echo
		github.com/julienschmidt/httprouter github.com/onsi/gomega github.com/BurntSushi/toml github.com/rdumont/assistdog
		gopkg.in/yaml.v2 gopkg.in/yaml.v3 go.yaml.in/yaml sigs.k8s.io/yaml golang.org/x/text golang.org/x/exp
		google.golang.org/protobuf google.golang.org/genproto google.golang.org/grpc/codes google.golang.org/grpc/status
		google.golang.org/grpc/metadata`,
	Silent: `log sync go.uber.org/zap github.com/sirupsen/logrus github.com/rs/zerolog github.com/prometheus/client_golang
		go.opentelemetry.io`,
	Mutating:   `sync/atomic`,
	Chance:     `math/rand crypto/rand github.com/oklog/ulid github.com/rs/xid github.com/segmentio/ksuid`,
	Assertion:  `github.com/stretchr/testify/assert github.com/stretchr/testify/require gotest.tools/v3/assert github.com/matryer/is`,
	WritesFile: `os io/ioutil`,
	Effect:     `testing flag`,
})

// byName is keyed by the last element of the package path, then the type if
// there is one, then the function. A "*" stands for any ending.
var byName = table(map[Class]string{
	Pure: `os.Getenv os.LookupEnv os.Environ os.ExpandEnv os.IsNotExist os.IsExist os.IsPermission os.ProcessState.*
		os.File.Name os.fileStat.* os.unixDirent.* os.TempDir os.Getwd os.Executable os.UserHomeDir fs.FileMode.* fs.FileInfo.*
		fs.DirEntry.* fs.PathError.* syscall.Errno.* syscall.WaitStatus.* ioutil.NopCloser net.JoinHostPort
		net.SplitHostPort net.ParseIP net.TCPAddr.* net.Addr.* net.Listener.Addr net.TCPListener.Addr net.IP.*
		assert.New require.New assert.ObjectsAreEqual* testing.Verbose testing.Short testing.common.Name
		atomic.Load* sync.Map.Load sync.Map.Range sync.Once.Do sync.OnceFunc sync.OnceValue* sql.Rows.Err
		sql.Rows.Columns sql.driverResult.* sql.Result.* slog.New* log.New`,
	Mutating: `fmt.Fprint* fmt.Sscan* fmt.Fscan* errors.As errors.AsType sort.Sort sort.Stable sort.Slice sort.SliceStable
		sort.Strings sort.Ints sort.Float64s slices.Sort slices.SortFunc slices.SortStableFunc slices.Reverse maps.Copy
		maps.DeleteFunc io.Copy* io.ReadFull io.ReadAll io.WriteString ioutil.ReadAll binary.Read binary.Write
		sync.Map.* template.Template.Execute*`,
	Silent: `fmt.Print* testing.common.Log* testing.common.Helper testing.TB.Log* testing.TB.Helper testing.common.Cleanup
		testing.TB.Cleanup godog.Log* godog.Attach godog.TestingT.Log* godog.testingT.Log* runtime.Gosched runtime.GC
		os.File.Close os.File.Sync sql.Rows.Close sql.Stmt.Close http.Client.CloseIdleConnections`,
	Chance: `time.Now time.Since time.Until uuid.New uuid.NewString uuid.NewRandom uuid.NewV* os.MkdirTemp os.Getpid
		ioutil.TempDir testing.common.TempDir testing.TB.TempDir`,
	Assertion: `testing.common.Error* testing.common.Fatal* testing.common.Fail* testing.TB.Error* testing.TB.Fatal*
		testing.TB.Fail* godog.TestingT.Error* godog.TestingT.Fa* assertion.Assertion.To* assertion.Assertion.NotTo
		assertion.Assertion.Should* internal.Assertion.To* internal.Assertion.NotTo internal.Assertion.Should*
		types.Assertion.To* types.Assertion.NotTo types.Assertion.Should*`,
	ReadsFile: `os.ReadFile os.ReadDir os.Stat os.Lstat os.Open os.Readlink os.File.Read* os.File.Stat
		os.DirFS ioutil.ReadFile ioutil.ReadDir filepath.Glob filepath.Walk* filepath.EvalSymlinks
		fs.ReadFile fs.ReadDir fs.WalkDir fs.Stat exec.LookPath
		zip.OpenReader toml.DecodeFile tls.LoadX509KeyPair template.ParseFiles template.ParseGlob http.ServeFile`,
	Request:  `http.Get http.Head http.Post* http.Client.* http.Transport.RoundTrip http.RoundTripper.RoundTrip`,
	Process:  `exec.Cmd.Run exec.Cmd.Output exec.Cmd.CombinedOutput exec.Cmd.Start exec.Cmd.Wait`,
	Database: `sql.Open* sql.DB.* sql.Tx.* sql.Conn.* sql.Stmt.*`,
	Effect: `time.Sleep os.Setenv os.Unsetenv os.Clearenv os.Chdir os.Exit os.Pipe os.Process.* net.Listen
		net.Listener.Close net.TCPListener.Close httptest.NewServer httptest.NewTLSServer httptest.NewUnstartedServer
		httptest.Server.Start* httptest.Server.Close* http.Server.* http.Serve http.ListenAndServe* http.Handle*
		exec.Cmd.StdinPipe exec.Cmd.StdoutPipe exec.Cmd.StderrPipe rand.Seed http.ServeMux.ServeHTTP http.Handler.ServeHTTP
		http.HandlerFunc.ServeHTTP chi.Mux.ServeHTTP mux.Router.ServeHTTP gin.Engine.ServeHTTP echo.Echo.ServeHTTP`,
	Unknown: `time.After* time.NewTi* time.Tick reflect.Value.Call* reflect.Value.Set* io.Pipe* gomega.Eventually*
		gomega.Consistently* gomega.WithT.Eventually* assert.Eventually* require.Eventually* assert.Never* godog.TestSuite.Run
		tls.Dial* os.StartProcess`,
})

func table(classes map[Class]string) map[string]Class {
	m := map[string]Class{}
	for class, words := range classes {
		for w := range set(words) {
			m[w] = class
		}
	}
	return m
}

// readers are the methods that leave a library's object as it is.
var readers = set(`String Bytes Len Cap Size Error Unwrap Is As Get Has Values Encode Query Cookie Cookies Result Text Err
	Load Value Done Deadline Client Context Hostname Port Clone WithContext Close Header Sum Cmp Sign Int64 IsInt64 ExitCode
	FormDataContentType Format Equal Name Code Message`)

// valuePackages have types whose methods never change them.
var valuePackages = set(`time regexp reflect context errors fmt strings.Replacer net/netip encoding/base64 encoding/hex
	github.com/shopspring/decimal github.com/google/uuid github.com/tidwall/gjson`)

// Classify returns the class of a library's function, or of a method if typ is set.
func Classify(pkg, typ, name string) Class {
	short := pkg
	if i := strings.LastIndex(short, "/v"); i > 0 && strings.Trim(short[i+2:], "0123456789") == "" {
		short = short[:i]
	}
	key := shortName(short) + "." + name
	if typ != "" {
		key = shortName(short) + "." + typ + "." + name
	}
	class, known := Unknown, false
	for p := pkg; !known && p != ""; p = p[:max(0, strings.LastIndex(p, "/"))] {
		class, known = byPackage[p]
	}
	if !known && !isStandard(pkg) {
		return Unknown
	}
	if c, ok := byName[key]; ok {
		return c
	}
	for i := len(key); i >= len(key)-len(name); i-- {
		if c, ok := byName[key[:i]+"*"]; ok {
			return c
		}
	}
	switch {
	case name == "Error" && typ != "" && class != Assertion, class == Mutating && name == "Load":
		return Pure
	case class != Pure:
		return class
	case strings.HasPrefix(name, "Unmarshal"), typ == "Encoder" && name == "Encode":
		return Mutating
	case typ == "", readers[name], valuePackages[pkg], valuePackages[pkg+"."+typ]:
		return Pure
	}
	return Mutating
}
