package trace

// The limits hold for each file. They lie far above real traces, and keep a damaged
// file, or a small one that unpacks to a huge one, from taking all memory or time.
// docs/limits.md lists them.
const (
	// maxTag bounds one tag with its attributes, and one comment. It is also by how
	// much all that stands between the tags may outweigh them.
	maxTag = 16 << 20
	maxXML = 16 << 30
	// maxHeld bounds the memory of the set, in which equal parts count once.
	maxHeld = 4 << 30
)

// element is a kind of XML element.
type element int

const (
	outside element = iota
	tracesElement
	shardElement
	rootElement
	sourceElement
	warningElement
	branchElement
	scenarioElement
	stepElement
	callElement
	eventElement
	requestElement
	usedElement
	basisElement
	outlineElement
	bodyElement
	fileElement
	variableElement
	betweenElement
	elementKinds
)

// elements gives the one place where each element may stand, which bounds their
// nesting, and how many of them one parent may hold.
var elements = [elementKinds]struct {
	name   string
	parent element
	most   int
}{
	tracesElement:   {"traces", outside, 1},
	shardElement:    {"shard", tracesElement, 1},
	rootElement:     {"root", tracesElement, 100_000},
	sourceElement:   {"source", tracesElement, 2_000_000},
	warningElement:  {"warning", tracesElement, 2_000_000},
	branchElement:   {"branch", tracesElement, 5_000_000},
	scenarioElement: {"scenario", tracesElement, 2_000_000},
	stepElement:     {"step", scenarioElement, 500_000},
	callElement:     {"call", stepElement, 20_000_000},
	eventElement:    {"event", stepElement, 10_000_000},
	requestElement:  {"request", stepElement, 10_000},
	usedElement:     {"used", scenarioElement, 1},
	basisElement:    {"basis", tracesElement, 1},
	outlineElement:  {"outline", basisElement, 2_000_000},
	bodyElement:     {"body", outlineElement, 5_000_000},
	fileElement:     {"file", basisElement, 2_000_000},
	variableElement: {"variable", basisElement, 100_000},
	betweenElement:  {"between", basisElement, 1},
}

// elementNamed returns outside for a name that the format does not have.
func elementNamed(name []byte) element {
	for e := tracesElement; e < elementKinds; e++ {
		if elements[e].name == string(name) {
			return e
		}
	}
	return outside
}
