package parcels_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"

	"github.com/cucumber/godog"

	"example.com/parcels/depot"
)

// kioskSteps says what depotSteps says, in other words and through glue of its own.
func kioskSteps(sc *godog.ScenarioContext, w *world) {
	client := &http.Client{}
	send := func(method, path, payload string, header http.Header) error {
		req, err := http.NewRequest(method, w.server.URL+path, bytes.NewBufferString(payload))
		if err != nil {
			return err
		}
		if header != nil {
			req.Header = header
		}
		res, err := client.Do(req)
		if err != nil {
			return err
		}
		defer func() { _ = res.Body.Close() }()
		raw, err := io.ReadAll(res.Body)
		if err != nil {
			return err
		}
		var fields map[string]any
		if err := json.Unmarshal(raw, &fields); err != nil {
			return err
		}
		w.reply = fields
		w.code = res.StatusCode
		if id, ok := fields["id"].(string); ok {
			w.id = id
		}
		return nil
	}
	form := func(who, where, weight string) string {
		return `{"recipient":"` + who + `","town":"` + where + `","grams":` + weight + `,"fragile":false}`
	}

	sc.Step(`^the kiosk is switched on$`, func() {
		api := depot.New()
		w.server = httptest.NewServer(api)
	})
	sc.Step(`^a customer sends (\w+) of (\w+) a parcel of (\d+) grams$`, func(who, where, weight string) error {
		return send("POST", "/parcels", form(who, where, weight), http.Header{"Content-Type": {"application/json"}})
	})
	sc.Step(`^a customer rushes (\w+) of (\w+) a parcel of (\d+) grams$`, func(who, where, weight string) error {
		header := http.Header{"X-Service": {"express"}, "Content-Type": {"application/json"}}
		return send("POST", "/parcels", form(who, where, weight), header)
	})
	sc.Step(`^the customer follows the link on the receipt$`, func() error {
		return send("GET", "/parcels/"+w.id, "", nil)
	})
	sc.Step(`^the clerk searches for parcels to (\w+)$`, func(where string) error {
		return send("GET", "/parcels?"+url.Values{"town": {where}}.Encode(), "", nil)
	})

	sc.Step(`^the kiosk takes the parcel$`, func() error {
		if w.code != http.StatusCreated {
			return fmt.Errorf("the kiosk got a %d", w.code)
		}
		return nil
	})
	sc.Step(`^the screen is addressed to (\w+)$`, func(who string) error {
		if shown := w.reply["recipient"]; shown != who {
			return fmt.Errorf("the screen is addressed to %v", shown)
		}
		return nil
	})
	sc.Step(`^the screen shows (\d+) results?$`, func(n int) error {
		if shown := w.reply["count"]; shown != float64(n) {
			return fmt.Errorf("the screen shows %v results", shown)
		}
		return nil
	})
}
