package rank

import (
	"strings"

	"github.com/bddup/bddup/trace"
)

// A recording cannot tell that "orders" in a step's "/config/orders" is a name. The suite as a whole
// can: a segment is data if few scenarios use it, where others have data or many other segments.
const (
	maxDataUsers = 3
	manySegments = 6
	dataSegment  = "{}"
)

// route is one that the suite uses, with how far it has been generalised.
type route struct {
	recorded, general string
	rest              []string
	users             int
}

// generalRoutes gives each route of some executions with {} for all its data.
func generalRoutes(scenarios []Scenario) map[string]string {
	general := map[string]string{}
	for routes := routesOf(scenarios); len(routes) > 0; {
		users := map[string]map[string]int{}
		for _, r := range routes {
			if users[r.general] == nil {
				users[r.general] = map[string]int{}
			}
			users[r.general][r.rest[0]] += r.users
		}
		longer := routes[:0]
		for _, r := range routes {
			segment, siblings := r.rest[0], users[r.general]
			if r.general != "" && isData(segment, siblings) {
				segment = dataSegment
			}
			if r.general, r.rest = r.general+"/"+segment, r.rest[1:]; len(r.rest) > 0 {
				longer = append(longer, r)
			} else if general[r.recorded] = r.general; strings.Contains(r.recorded, "?") {
				general[r.recorded] += r.recorded[strings.Index(r.recorded, "?"):]
			}
		}
		routes = longer
	}
	return general
}

// isData takes the users of each segment that follows the same start.
func isData(segment string, siblings map[string]int) bool {
	users := siblings[segment]
	if known := siblings[dataSegment]; known > 0 {
		return users <= max(maxDataUsers, known)
	}
	return len(siblings) >= manySegments && users <= maxDataUsers
}

func routesOf(scenarios []Scenario) (routes []*route) {
	known, lastUser := map[string]*route{}, map[*route]*trace.Scenario{}
	for _, s := range scenarios {
		for i := 0; s.Trace != nil && i < len(s.Trace.Steps); i++ {
			for _, request := range s.Trace.Steps[i].Requests {
				path, _, _ := strings.Cut(request.Route, "?")
				if !strings.HasPrefix(path, "/") {
					continue
				}
				r := known[request.Route]
				if r == nil {
					r = &route{recorded: request.Route, rest: strings.Split(path[1:], "/")}
					known[request.Route], routes = r, append(routes, r)
				}
				if lastUser[r] != s.Trace {
					lastUser[r], r.users = s.Trace, r.users+1
				}
			}
		}
	}
	return routes
}
