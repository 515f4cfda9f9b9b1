package symex

import (
	"context"
	"errors"
)

// Explore returns one input for each path of t. It starts from the seeds.
func Explore(_ context.Context, _ Target, _ []Input, _ Limits) (Result, error) {
	return Result{}, errors.ErrUnsupported
}

// Separate returns inputs on which a and b differ in their result, in the memory that arguments point to,
// in globals or in what they print. Inputs are in the order of a's parameters; b's parameter i takes argument order[i].
func Separate(_ context.Context, _, _ Target, _ []int, _ []Input, _ Limits) (Result, error) {
	return Result{}, errors.ErrUnsupported
}
