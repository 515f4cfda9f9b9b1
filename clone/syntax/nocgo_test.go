//go:build !cgo

package syntax

import (
	"errors"
	"testing"
)

func TestOnlyGoIsReadWithoutCgo(t *testing.T) {
	for _, language := range Languages() {
		if _, err := Parse(language, "package a"); errors.Is(err, ErrNoCgo) == (language == Go) {
			t.Errorf("%s: %v", language, err)
		}
	}
}
