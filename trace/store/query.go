package store

import (
	"fmt"
	"math"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"
)

// Query searches a stored file with XPath. It returns a number, a boolean or a string, or one string for each node.
func Query(path, expression string) (results []any, err error) {
	// The XPath library panics on operands of the wrong type.
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("cannot evaluate the XPath expression %q: %v", expression, r)
		}
	}()
	compiled, err := xpath.Compile(expression)
	if err != nil {
		return nil, fmt.Errorf("%q is not an XPath 1.0 expression: %w", expression, err)
	}
	document, err := Document(path)
	if err != nil {
		return nil, err
	}
	value := compiled.Evaluate(xmlquery.CreateXPathNavigator(document))
	nodes, ok := value.(*xpath.NodeIterator)
	if n, isNumber := value.(float64); isNumber && (math.IsNaN(n) || math.IsInf(n, 0)) {
		return []any{fmt.Sprint(n)}, nil
	} else if !ok {
		return []any{value}, nil
	}
	for results = []any{}; nodes.MoveNext(); {
		if node := nodes.Current().(*xmlquery.NodeNavigator); node.NodeType() == xpath.ElementNode {
			results = append(results, node.Current().OutputXMLWithOptions(
				xmlquery.WithOutputSelf(), xmlquery.WithEmptyTagSupport(), xmlquery.WithoutPreserveSpace()))
		} else {
			results = append(results, node.Value())
		}
	}
	return results, nil
}
