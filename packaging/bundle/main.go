// Command bundle fetches the libraries that a release carries, as bddup does where it has none.
// Run it at the top of a clone.
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/bddup/bddup/trace/js"
	"github.com/bddup/bddup/trace/jvm"
)

const folder = "internal/sys/bundled/libraries"

func main() {
	if err := os.RemoveAll(folder); err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	if err := errors.Join(jvm.Bundle(ctx, folder), js.Bundle(ctx, folder)); err != nil {
		log.Fatal(err)
	}
}
