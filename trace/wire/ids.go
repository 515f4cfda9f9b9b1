package wire

import (
	"bytes"
	"encoding/json"
)

// IDs are those of blocks. They are most of a stream, so a plain list is read without reflection.
type IDs []int32

// UnmarshalJSON takes valid JSON.
func (ids *IDs) UnmarshalJSON(text []byte) error {
	const tooLong = 100_000_000
	if len(text) <= len("[]") || text[0] != '[' {
		return json.Unmarshal(text, (*[]int32)(ids))
	}
	list, id := make(IDs, 0, bytes.Count(text, []byte(","))+1), int32(0)
	for _, c := range text[1:] {
		switch {
		case c >= '0' && c <= '9' && id < tooLong:
			id = 10*id + int32(c-'0')
		case c == ',' || c == ']':
			list, id = append(list, id), 0
		default:
			return json.Unmarshal(text, (*[]int32)(ids))
		}
	}
	*ids = list
	return nil
}
