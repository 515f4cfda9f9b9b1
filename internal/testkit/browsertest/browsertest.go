// Package browsertest drives a self-contained HTML page in headless Chromium.
// A test fails if its page asks for anything but itself, opens a dialog, throws,
// or writes to the console. It fails too if there is no browser: it never skips.
package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience ends the wait for a page that hangs. It is no measure of speed.
const patience = 2 * time.Minute

// Page is an open page. Its methods end the test if they fail.
type Page struct {
	t       testing.TB
	ctx     context.Context
	address string

	mu     sync.Mutex
	faults []string
}

// Open shows a page from a file, as its reader would, in a browser that lasts as long as the test.
func Open(t testing.TB, html string) *Page {
	t.Helper()
	return Start(t).Open(t, html)
}

// Browser shows one page after another, which spares subtests a start each.
type Browser struct{ tab *Page }

// Start starts a browser that lasts as long as the test.
func Start(t testing.TB) Browser {
	t.Helper()
	p := &Page{ctx: start(t)}
	if err := chromedp.Listen(p.ctx, p.watch); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return Browser{p}
}

// Open shows a page in place of the last.
func (b Browser) Open(t testing.TB, html string) *Page {
	t.Helper()
	p, file := b.tab, filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(file, []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	p.mu.Lock()
	p.t, p.address = t, (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()
	p.mu.Unlock()
	t.Cleanup(func() {
		for _, fault := range p.takeFaults() {
			t.Errorf("the page %s", fault)
		}
	})
	p.Resize(1200, 900)
	run(p, "loading the page", chromedp.Navigate(p.address))
	return p
}

// Visit loads the page anew at a fragment, as for one who was sent its address.
func (p *Page) Visit(fragment string) {
	p.t.Helper()
	run(p, "leaving the page", chromedp.Navigate("about:blank"))
	run(p, "loading the page", chromedp.Navigate(p.address+fragment))
}

// Back goes back one step within the page.
func (p *Page) Back() {
	p.t.Helper()
	Eval[bool](p, `new Promise(done => (addEventListener("popstate", () => done(true)), history.back()))`)
}

// Enter gives an element the focus, and presses Enter. The key's text comes with its
// press, as from a keyboard, and not afterwards to whatever has the focus by then.
func (p *Page) Enter(selector string) {
	p.t.Helper()
	Eval[bool](p, fmt.Sprintf("(document.querySelector(%q).focus(), true)", selector))
	key := input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyDown, Key: "Enter", Text: "\r", WindowsVirtualKeyCode: '\r',
	}
	if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, key); err != nil {
		p.t.Fatalf("pressing Enter on %s: %v", selector, err)
	}
}

func start(t testing.TB) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(find(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		// No name resolves, so neither a faulty page nor the browser itself reaches a host.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-proxy-server", true),
		// Chromium refuses to start as root with its sandbox.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return ctx
}

func find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("chromium is not on the PATH; install it, or run scripts/test")
	return ""
}

func (p *Page) watch(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var fault string
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if e.Request.URL == p.address || strings.HasPrefix(e.Request.URL, "data:") {
			return
		}
		fault = "asked for " + e.Request.URL
	case *page.EventJavascriptDialogOpening:
		fault = "opened a dialog: " + e.Message
		// A dialog stops the page, and this goroutine may send no command.
		go func() {
			_, _ = chromedp.Call(p.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})
		}()
	case *runtime.EventExceptionThrown:
		fault = fmt.Sprintf("threw at line %d: %s", e.ExceptionDetails.LineNumber+1, e.ExceptionDetails.Text)
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			fault += " " + thrown.Description
		}
	case *runtime.EventConsoleAPICalled:
		fault = fmt.Sprintf("called console.%s", e.Type)
	case *log.EventEntryAdded:
		if e.Entry.Level == "verbose" { // remarks on speed, which depend on the machine
			return
		}
		fault = "made the browser log: " + e.Entry.Text
	default:
		return
	}
	p.faults = append(p.faults, fault)
}

// takeFaults returns what the page has done wrong since the last call.
func (p *Page) takeFaults() (faults []string) {
	p.t.Helper()
	Eval[bool](p, "true") // the events so far arrive before its answer
	p.mu.Lock()
	defer p.mu.Unlock()
	faults, p.faults = p.faults, nil
	return faults
}

func run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
	return value
}

// Eval returns the value of a JavaScript expression, once the page has handled its pending events.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	settled := "new Promise(done => setTimeout(done)).then(() => (" + expression + "))"
	return run(p, expression, chromedp.Evaluate[T](settled, chromedp.EvalAwaitPromise))
}

// Texts returns the text of each visible element that a CSS selector matches.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Eval[[]string](p, fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent)", selector))
}

// Click clicks with the mouse on the first element that a CSS selector matches.
func (p *Page) Click(selector string) {
	p.t.Helper()
	if !Eval[bool](p, fmt.Sprintf("document.querySelector(%q)?.checkVisibility() ?? false", selector)) {
		p.t.Fatalf("there is no %s to click on", selector)
	}
	run(p, "clicking on "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Type replaces the text of a field from the keyboard.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	Eval[bool](p, fmt.Sprintf("(e => (e.focus(), e.select(), true))(document.querySelector(%q))", selector))
	run(p, "typing in "+selector, chromedp.KeyEvent("\b"+text))
}

// Choose picks the option of a select element that has a value.
func (p *Page) Choose(selector, value string) {
	p.t.Helper()
	const choose = `(e => (e.value = %q, ["input", "change"].forEach(name => e.dispatchEvent(new Event(name, {bubbles: true}))), e.selectedIndex))(document.querySelector(%q))`
	if Eval[int](p, fmt.Sprintf(choose, value, selector)) < 0 {
		p.t.Fatalf("%s has no option %q", selector, value)
	}
}

// Resize sets the size of the window, in CSS pixels.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	run(p, "resizing", chromedp.EmulateViewport(width, height))
}
