package parcels_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/cucumber/godog"

	"example.com/parcels/depot"
)

func (w *world) depotSteps(sc *godog.ScenarioContext) {
	sc.Given(`^a running depot$`, func() { w.server = httptest.NewServer(depot.New()) })
	sc.Given(`^a kilo to (\w+) costs (\d+) cents$`, w.setTariff)

	sc.Step(`^I book (\d+) g for (\w+) in (\w+)$`, w.book)
	sc.Step(`^I book (\d+) g of glass for (\w+) in (\w+)$`, w.bookFragile)
	sc.Step(`^I book (\d+) g for (\w+) in (\w+) by (\w+)$`, w.bookService)
	sc.Step(`^it is scanned in (\w+)$`, w.scan)
	sc.Step(`^it is delivered$`, w.deliver)
	sc.Step(`^(\d+) g for (\w+) went to (\w+) by way of (\w+)$`, w.wholeJourney)
	sc.Step(`^I track it$`, func() error { return w.get("/parcels/" + w.id) })
	sc.Step(`^I ask the price of (\d+) g to (\w+)$`, func(grams int, town string) error {
		return w.get(fmt.Sprintf("/quote?grams=%d&town=%s", grams, town))
	})
	sc.Step(`^I list the parcels with "([^"]*)"$`, func(query string) error { return w.get("/parcels?" + query) })

	sc.Then(`^the reply is (\d+)$`, func(code int) error { return expect(w.code, code) })
	sc.Then(`^its (\w+) is "([^"]*)"$`, func(field, want string) error { return expect(w.reply[field], any(want)) })
	sc.Then(`^it costs (\d+) cents$`, func(cents float64) error { return expect(w.reply["cents"], any(cents)) })
	sc.Then(`^it has been scanned (\d+) times?$`, func(n float64) error { return expect(w.reply["scans"], any(n)) })
	sc.Then(`^the list has (\d+) parcels?$`, func(n float64) error { return expect(w.reply["count"], any(n)) })
	sc.Then(`^the error mentions "([^"]*)"$`, w.errorMentions)
	sc.Then(`^a label can be printed$`, w.labelPrints)
}

// keep stores a reply for the Then steps.
func (w *world) keep(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	w.code, w.reply = resp.StatusCode, nil
	err = json.NewDecoder(resp.Body).Decode(&w.reply)
	if id, ok := w.reply["id"].(string); ok {
		w.id = id
	}
	return errors.Join(err, resp.Body.Close())
}

func (w *world) get(path string) error { return w.keep(http.Get(w.server.URL + path)) }

func (w *world) post(path, body string) error {
	return w.keep(http.Post(w.server.URL+path, "application/json", strings.NewReader(body)))
}

func (w *world) setTariff(town string, cents int) error {
	body := strings.NewReader(fmt.Sprintf(`{"centsPerKg":%d}`, cents))
	req, err := http.NewRequest(http.MethodPut, w.server.URL+"/tariffs/"+town, body)
	if err != nil {
		return err
	}
	return w.keep(http.DefaultClient.Do(req))
}

func bookingJSON(grams int, name, town string, fragile bool) string {
	return fmt.Sprintf(`{"recipient":%q,"town":%q,"grams":%d,"fragile":%t}`, name, town, grams, fragile)
}

func (w *world) book(grams int, name, town string) error {
	return w.post("/parcels", bookingJSON(grams, name, town, false))
}

func (w *world) bookFragile(grams int, name, town string) error {
	return w.post("/parcels", bookingJSON(grams, name, town, true))
}

func (w *world) bookService(grams int, name, town, service string) error {
	body := strings.NewReader(bookingJSON(grams, name, town, false))
	req, err := http.NewRequest(http.MethodPost, w.server.URL+"/parcels", body)
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("X-Service", service)
	return w.keep(http.DefaultClient.Do(req))
}

func (w *world) scan(place string) error {
	return w.post(fmt.Sprintf("/parcels/%s/scans", w.id), fmt.Sprintf(`{"place":%q}`, place))
}

func (w *world) deliver() error { return w.post(fmt.Sprintf("/parcels/%s/delivery", w.id), "") }

func (w *world) wholeJourney(grams int, name, town, hub string) error {
	if err := w.book(grams, name, town); err != nil {
		return err
	}
	if err := w.scan(hub); err != nil {
		return err
	}
	return w.deliver()
}

func (w *world) errorMentions(part string) error {
	if text, _ := w.reply["error"].(string); !strings.Contains(text, part) {
		return fmt.Errorf("%q does not mention %q", text, part)
	}
	return nil
}

func (w *world) labelPrints() error {
	resp, err := http.Get(w.server.URL + "/parcels/" + w.id + "/label")
	if err != nil {
		return err
	}
	return errors.Join(expect(resp.StatusCode, http.StatusOK), resp.Body.Close())
}
