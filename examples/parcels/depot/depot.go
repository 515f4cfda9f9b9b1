// Package depot is the HTTP API of a parcel depot.
package depot

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"log"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxGrams          = 20000
	defaultCentsPerKg = 300
	expressCents      = 500
	fragileCents      = 150
)

// receipts numbers the bookings of every depot in the process.
var receipts atomic.Int64

type booking struct {
	Recipient string `json:"recipient"`
	Town      string `json:"town"`
	Grams     int    `json:"grams"`
	Fragile   bool   `json:"fragile"`
}

type parcel struct {
	booking
	ID       string    `json:"id"`
	Receipt  int64     `json:"receipt"`
	BookedAt time.Time `json:"bookedAt"`
	Status   string    `json:"status"`
	Location string    `json:"location"`
	Cents    int       `json:"cents"`
	Scans    int       `json:"scans"`
	Labels   int       `json:"labels"`
}

type object = map[string]any

type depot struct {
	parcels map[string]*parcel
	tariffs map[string]int
}

// New returns the API of an empty depot.
func New() http.Handler {
	d := &depot{parcels: map[string]*parcel{}, tariffs: map[string]int{}}
	mux := http.NewServeMux()
	var mu sync.Mutex
	route := func(pattern string, h handler) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			code, body := h(r)
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(code)
			if err := json.NewEncoder(w).Encode(body); err != nil {
				log.Print(err)
			}
		})
	}
	route("PUT /tariffs/{town}", d.setTariff)
	route("GET /quote", d.quote)
	route("POST /parcels", d.book)
	route("GET /parcels", d.list)
	route("GET /parcels/{id}", d.withParcel(track))
	route("GET /parcels/{id}/label", d.withParcel(label))
	route("POST /parcels/{id}/scans", d.withParcel(scan))
	route("POST /parcels/{id}/delivery", d.withParcel(deliver))
	return mux
}

type handler func(*http.Request) (code int, body any)

func refuse(code int, why string) (int, any) { return code, object{"error": why} }

func (d *depot) price(town string, grams int) int {
	rate, ok := d.tariffs[town]
	if !ok {
		rate = defaultCentsPerKg
	}
	return rate * ((grams + 999) / 1000)
}

func (d *depot) setTariff(r *http.Request) (int, any) {
	var tariff struct {
		CentsPerKg int `json:"centsPerKg"`
	}
	if err := json.NewDecoder(r.Body).Decode(&tariff); err != nil {
		return refuse(http.StatusBadRequest, "bad tariff")
	}
	d.tariffs[r.PathValue("town")] = tariff.CentsPerKg
	return http.StatusOK, tariff
}

func (d *depot) quote(r *http.Request) (int, any) {
	grams, err := strconv.Atoi(r.FormValue("grams"))
	if err != nil {
		return refuse(http.StatusBadRequest, "bad weight")
	}
	return http.StatusOK, object{"cents": d.price(r.FormValue("town"), grams)}
}

func (d *depot) book(r *http.Request) (int, any) {
	var b booking
	if err := json.NewDecoder(r.Body).Decode(&b); err != nil {
		return refuse(http.StatusBadRequest, "bad booking")
	}
	if b.Grams > maxGrams {
		return refuse(http.StatusUnprocessableEntity, "too heavy")
	}
	id := make([]byte, 8)
	if _, err := rand.Read(id); err != nil {
		return refuse(http.StatusInternalServerError, "no id")
	}
	p := &parcel{
		booking:  b,
		ID:       hex.EncodeToString(id),
		Receipt:  receipts.Add(1),
		BookedAt: time.Now(),
		Status:   "waiting",
		Location: "depot",
		Cents:    d.price(b.Town, b.Grams),
	}
	if b.Fragile {
		p.Cents += fragileCents
	}
	if r.Header.Get("X-Service") == "express" {
		p.Cents += expressCents
	}
	d.parcels[p.ID] = p
	return http.StatusCreated, p
}

func (d *depot) list(r *http.Request) (int, any) {
	town, status := r.FormValue("town"), r.FormValue("status")
	recipients := []string{}
	for _, p := range d.parcels {
		if (town == "" || p.Town == town) && (status == "" || p.Status == status) {
			recipients = append(recipients, p.Recipient)
		}
	}
	slices.Sort(recipients)
	return http.StatusOK, object{"count": len(recipients), "recipients": recipients}
}

func (d *depot) withParcel(h func(*parcel, *http.Request) (int, any)) handler {
	return func(r *http.Request) (int, any) {
		p, ok := d.parcels[r.PathValue("id")]
		if !ok {
			return refuse(http.StatusNotFound, "no such parcel")
		}
		return h(p, r)
	}
}

func track(p *parcel, _ *http.Request) (int, any) { return http.StatusOK, p }

// label is a GET with a side effect: the depot counts the labels it has printed.
func label(p *parcel, _ *http.Request) (int, any) {
	p.Labels++
	return http.StatusOK, object{"text": p.Recipient + ", " + p.Town, "copy": p.Labels > 1}
}

func scan(p *parcel, r *http.Request) (int, any) {
	var at struct {
		Place string `json:"place"`
	}
	if err := json.NewDecoder(r.Body).Decode(&at); err != nil {
		return refuse(http.StatusBadRequest, "bad scan")
	}
	p.Scans++
	p.Status, p.Location = "in transit", at.Place
	return http.StatusOK, p
}

func deliver(p *parcel, _ *http.Request) (int, any) {
	if p.Scans == 0 {
		return refuse(http.StatusConflict, "still at the depot")
	}
	p.Status, p.Location = "delivered", p.Town
	return http.StatusOK, p
}
