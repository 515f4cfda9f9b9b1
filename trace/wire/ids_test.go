package wire

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestNumbersAreReadLikeAnyList(t *testing.T) {
	for _, text := range []string{
		`[]`, `[ ]`, `null`, `[0]`, `[7,0,120]`, `[7, 8]`, `[999999999,2147483647]`, `[92233720368547758070]`,
		`[-1]`, `[3,-20,4]`, `[1.5]`, `[1e2]`, `[1e-2]`, `[[1]]`, `["1"]`, `[null]`, `"1,2"`, `123`, `{}`,
	} {
		var got Numbers
		var want []int
		err, wanted := json.Unmarshal([]byte(text), &got), json.Unmarshal([]byte(text), &want)
		if (err == nil) != (wanted == nil) || !slices.Equal(got, want) {
			t.Errorf("%s gives %v and %v, want %v and %v", text, got, err, want, wanted)
		}
	}
}

func TestRunsOfIDs(t *testing.T) {
	for text, want := range map[string][]int{
		`[0,7,-2,3]`: {0, 7, 8, 9, 3}, `[7, -1, -1]`: {7, 8, 9}, `[-1]`: nil, `[1,-1001]`: nil,
	} {
		var ids IDs
		err := json.Unmarshal([]byte(text), &ids)
		if (err != nil) != (want == nil) || err == nil && !slices.Equal(slices.Collect(ids.All()), want) {
			t.Errorf("%s gives %v and %v, want %v", text, ids, err, want)
		}
	}
}
