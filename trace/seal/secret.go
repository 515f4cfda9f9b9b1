package seal

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/lock"
)

// Variable holds the secret that several machines share.
const Variable = "BDDUP_KEY"

// Remedy says how to make machines share a key.
const Remedy = "store the output of `openssl rand -hex 32` as a CI secret, and set " + Variable + " to it"

// minSecret keeps the secret from being as easy to guess as what it guards.
const minSecret = 32

// given returns the secret that the user has set, or nil.
func given() ([]byte, error) {
	switch secret := strings.TrimSpace(os.Getenv(Variable)); {
	case secret == "":
		return nil, nil
	case len(secret) < minSecret:
		return nil, fmt.Errorf("%s has under %d characters, so it could be guessed; %s", Variable, minSecret, Remedy)
	default:
		return []byte(secret), nil
	}
}

// IsGiven reports whether the user has set a secret.
func IsGiven() bool {
	secret, _ := given()
	return secret != nil
}

// ownPath is not in the cache, which CI services store beside the traces.
func ownPath() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "bddup", "key"), err
}

// kept returns this user's secret, or nil if there is none yet.
func kept() []byte {
	path, err := ownPath()
	if err != nil {
		return nil
	}
	if secret, err := os.ReadFile(path); err == nil && len(secret) >= minSecret {
		return secret
	}
	return nil
}

// own returns this user's secret, which it makes on first use.
func own() ([]byte, error) {
	if secret := kept(); secret != nil {
		return secret, nil
	}
	secret, err := create()
	if err != nil {
		return nil, fmt.Errorf("shards need a common key, and none can be kept here (%w); %s", err, Remedy)
	}
	return secret, nil
}

func create() ([]byte, error) {
	path, err := ownPath()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// Shards that start together must end up with one secret.
	release, err := lock.Wait(context.Background(), filepath.Dir(path), func() {})
	if err != nil {
		return nil, err
	}
	defer release()
	if secret := kept(); secret != nil {
		return secret, nil
	}
	secret := []byte(rand.Text() + rand.Text())
	if err := atomicfile.WriteBytes(path, secret); err != nil {
		return nil, err
	}
	return secret, os.Chmod(path, 0o600)
}
