package record

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/store/sources"
	"github.com/bddup/bddup/trace/wire"
)

const ordering = `Feature: Orders
  Scenario Outline: Ordering
    Given "Ann Lee" and 'bob' sell <fruit>
      | kiosk |
    When I send
      """
      {"basket": "wicker"}
      """
    Then the "orders" are listed
    Examples:
      | fruit |
      | figs  |
`

// code writes the secrets of setSecrets too, so that only the environment tells them from words.
const code = `"/api/v2/sellers/lineItems/aZxQWeRt/far/shop.html" "/login/my-swordfish" "/door/open/sesame"
	"/notify/marlin/now" "/keys/" sort page f "trout" css row h1 bobbin tr td a add link say seed xswordfishx é`

// reduced returns what becomes of requests that the When of ordering sends.
func reduced(t *testing.T, requests ...*wire.Request) []trace.Request {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]string{"a.feature": ordering, "a.go": code, "keys.txt": "/keys/pike"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := trace.Scenario{File: "a.feature", Line: 12, Steps: []trace.Step{{Line: 3}, {Line: 5}, {Line: 9}}}
	layout := runner.Layout{Code: regexp.MustCompile(`\.go$`)}
	project := sources.Project{Dir: dir, Runners: runner.Set{{Layout: layout}}}
	words := func() vocabulary { return readVocabulary(t.Context(), project, nil) }
	newReducer(newRedactor(dir), words).addRequests(&s, []*wire.Step{
		{Text: `"Ann Lee" and 'bob' sell figs`},
		{Text: "I send", Requests: requests},
		{Text: `the "orders" are listed`},
	})
	return s.Steps[1].Requests
}

func setSecrets(t *testing.T) {
	t.Setenv("PASSWORD", "Swordfish")
	t.Setenv("PHRASE", "open/sesame seed")
	t.Setenv("WEBHOOK", "https://example.com/notify/marlin")
}

func TestRoutesHoldNoData(t *testing.T) {
	setSecrets(t)
	for address, want := range map[string]string{
		"http://u:p@localhost:8080":                  "/",
		"http://localhost/api/v2/orders/17/":         "/api/v2/orders/{}/",
		"/orders/3f2a-77b1/lineItems/aZxQWeRt":       "/orders/{}/lineItems/{}",
		"/sellers/Bob/kiosk/figs/basket/wicker":      "/sellers/{}/{}/{}/basket/{}",
		"/sellers/a%2Fb/ann@example.com":             "/sellers/{}/{}",
		"/orders?sort=up&page=2&page=3&f[kiosk]=&17": "/orders?f[kiosk]&page&sort&{}",
		"/login/my-swordfish?swordfish":              "/login/{}?{}",
		"/keys/pike?pike":                            "/keys/{}?{}",
		"/keys/trout?trout":                          "/keys/{}?trout",
		"/door/open/sesame%20seed":                   "/door/{}/{}",
		"https://example.com/notify/marlin/now":      "/{}/{}/now",
		"http://localhost/#/orders/7?tab=2":          "/#/orders/{}",
		"file:///tmp/a1/shop.html":                   "/shop.html",
		"data:text/html,<p>marlin":                   "{}",
		"http://a b/":                                "{}",
		strings.Repeat("/far", 99):                   strings.Repeat("/far", 50),
	} {
		if got := reduced(t, &wire.Request{Method: "GET", URL: address})[0].Route; got != want {
			t.Errorf("%s: got %s, want %s", address, got, want)
		}
	}
}

func TestLocatorsHoldNoData(t *testing.T) {
	setSecrets(t)
	for locator, want := range map[string]string{
		"css=#row-17 > h1.bobbin":     "css=#row-{} > h1.bobbin",
		"xpath=//tr[td='Ann Lee']/a":  "xpath=//tr[td='{}']/a",
		"id=add-FIGS":                 "id=add-{}",
		"id=pike":                     "id={}",
		"link=xswordfishx":            "link={}",
		"link=Say open/sesame seed É": "link=Say {} É",
	} {
		if got := reduced(t, &wire.Request{Method: "click", Locator: locator})[0].Route; got != want {
			t.Errorf("%s: got %s, want %s", locator, got, want)
		}
	}
}

func TestShapesAreEqualWhereTheStructureIs(t *testing.T) {
	part := func(boundary, name string) wire.Request {
		return wire.Request{
			ContentType: "multipart/form-data; boundary=" + boundary,
			Body:        "--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n",
		}
	}
	groups := [][]wire.Request{
		{{}, {ContentType: "application/json"}},
		{
			{Body: `{"a": 1, "b": [{"c": "x"}]}`}, {Body: ` {"b":[{"c":""},{"c":"y"}],"a":2e999}`},
			{Body: `{"a":1,"b":[{"c":"x"},{"c`},
		},
		{{Body: `{"a": "1", "b": [{"c": "x"}]}`}},
		{{Body: `{"a": 1, "b": [], "c": "x"}`}},
		{{Body: `{"a": null}`}},
		{{Body: `{"17": true}`}, {Body: `{"4f-11": false}`}},
		{{Body: `{"line1": true}`}},
		{{Body: `{"line2": true}`}},
		{{Body: strings.Repeat("[", 99)}, {Body: strings.Repeat("[", 9999)}},
		{{Body: "a=1&b=2"}, {Body: "b=&a=x+y", ContentType: "application/x-www-form-urlencoded"}},
		{{Body: "a=1"}},
		{{Body: `<?xml version="1.0" encoding="latin1"?><a><b>1</b></a>`}, {Body: "<a><b/><b>2</b></a>"}},
		{{Body: "<a><c/></a>"}},
		{part("x", "photo"), part("y", "photo")},
		{part("x", "scan")},
		{{Body: "one", ContentType: "text/plain"}, {Unread: true, ContentType: "Text/Plain; charset=utf-8"}},
		{{Body: "one", ContentType: "text/csv"}},
	}
	seen := map[string]int{}
	for i, group := range groups {
		for j := range group {
			got := shape(&group[j])
			if first, ok := seen[got]; ok != (j > 0) || ok && first != i || (got == "") != (i == 0) {
				t.Errorf("%.80q of group %d has the shape %q, first seen in group %d", group[j].Body, i, got, first)
			}
			seen[got] = i
		}
	}
}

func TestAStepKeepsItsFirstRequests(t *testing.T) {
	got := reduced(t, slices.Repeat([]*wire.Request{{Method: "GET", URL: "/", Status: 200}}, 2*wire.MaxRequests)...)
	if len(got) != wire.MaxRequests || got[0] != (trace.Request{Method: "GET", Route: "/", Status: 200}) {
		t.Errorf("got %d requests, the first being %+v", len(got), got[0])
	}
}
