// Package corpus makes the mutant systems of a mutation/injection benchmark.
package corpus

import (
	"context"
	"errors"
)

// Generate calls each with every mutant system.
func Generate(_ context.Context, s Settings, repository, subject string, each func(System) error) (Summary, error) {
	if err := s.Validate(); err != nil {
		return Summary{}, err
	}
	return Summary{}, errors.New("generating mutant systems is not implemented")
}
