// Package seal keys the digests of run-time values before they are stored. Sealed
// digests are equal where the values are, and without the key no guess at a value
// can be tested against them. The key is never stored with the traces.
//
// It does not hide which branches a value made the code take.
package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"github.com/bddup/bddup/trace"
)

// Key seals the digests of one recording.
type Key struct {
	// ID is what traces say of it.
	ID    trace.KeyID
	block cipher.Block
}

// New returns the key for a recording. Unless it is to be shared with other
// recordings, or the user has set a secret to that end, it is like no other.
func New(shared bool) (*Key, error) {
	secret, err := given()
	if secret != nil || err != nil {
		return derive(secret, ""), err
	}
	secret, err = own()
	switch {
	case shared:
		return derive(secret, ""), err
	case err != nil: // the traces can still be compared with themselves
		secret = []byte(rand.Text())
	}
	return derive(secret, rand.Text()), nil
}

// Find returns the key that traces were sealed with, or nil if its secret is not at hand.
func Find(id trace.KeyID) (*Key, error) {
	secret, err := given()
	for _, secret := range [][]byte{secret, kept()} {
		if k := derive(secret, id.Salt); secret != nil && k.ID == id {
			return k, nil
		}
	}
	return nil, err
}

func derive(secret []byte, salt string) *Key {
	part := func(purpose string) []byte {
		mac := hmac.New(sha256.New, secret)
		_, _ = mac.Write([]byte(purpose + " " + salt)) // it cannot fail
		return mac.Sum(nil)
	}
	block, _ := aes.NewCipher(part("cipher")) // the size is right
	return &Key{trace.KeyID{Salt: salt, Check: hex.EncodeToString(part("check")[:12])}, block}
}

// Seal keys a digest. It enciphers one block, so that Convert can undo it.
func (k *Key) Seal(digest string) string {
	sum := sha256.Sum256([]byte(digest))
	return k.encipher(sum[:aes.BlockSize])
}

func (k *Key) encipher(block []byte) string {
	k.block.Encrypt(block, block)
	return hex.EncodeToString(block)
}

// Convert turns what k has sealed into what another key would have.
func (k *Key) Convert(sealed string, to *Key) string {
	block, err := hex.DecodeString(sealed)
	if err != nil || len(block) != aes.BlockSize {
		return sealed // no key made it, so it equals nothing that one did
	}
	k.block.Decrypt(block, block)
	return to.encipher(block)
}
