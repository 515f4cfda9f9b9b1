package wire

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestIDsAreReadLikeAnyList(t *testing.T) {
	for _, text := range []string{
		`[]`, `[ ]`, `null`, `[0]`, `[7,0,120]`, `[7, 8]`, `[999999999,2147483647]`, `[2147483648]`, `[4294967297]`,
		`[-1]`, `[1.5]`, `[1e2]`, `[[1]]`, `["1"]`, `[null]`, `"1,2"`, `123`, `{}`,
	} {
		var got IDs
		var want []int32
		err, wanted := json.Unmarshal([]byte(text), &got), json.Unmarshal([]byte(text), &want)
		if (err == nil) != (wanted == nil) || !slices.Equal(got, want) {
			t.Errorf("%s gives %v and %v, want %v and %v", text, got, err, want, wanted)
		}
	}
}
