package instrument

import (
	_ "embed"
	"go/types"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

//go:embed identities.tsv
var identityTable string

// identities gives the rule of each library function that has one, by its full name and signature.
var identities = func() map[[2]string]probe.Rule {
	rules := map[[2]string]probe.Rule{}
	for line := range strings.Lines(identityTable) {
		if row := strings.Split(strings.TrimSpace(line), "\t"); len(row) == 3 {
			rules[[2]string{row[1], row[2]}] = probe.Rule(row[0])
		}
	}
	return rules
}()

func ruleOf(fn *types.Func) probe.Rule {
	return identities[[2]string{fn.Origin().FullName(), signatureText(fn.Origin().Signature())}]
}

// signatureText spells the types of a signature, without the names of its parameters.
func signatureText(sig *types.Signature) string {
	list := func(tuple *types.Tuple) []string {
		var names []string
		for _, t := range partsOf(tuple) {
			names = append(names, typeText(t))
		}
		return names
	}
	params := list(sig.Params())
	if last := len(params) - 1; sig.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	return strings.TrimSpace("(" + strings.Join(params, ", ") + ") " + strings.Join(list(sig.Results()), ", "))
}
