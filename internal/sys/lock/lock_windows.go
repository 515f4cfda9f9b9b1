package lock

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// try makes an event that is named for the folder, since Windows cannot lock one.
func try(dir string) (release func(), err error) {
	if dir, err = filepath.Abs(dir); err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf(`Global\bddup-%x`, sha256.Sum256([]byte(strings.ToLower(dir))))
	event, err := windows.CreateEvent(nil, 0, 0, windows.StringToUTF16Ptr(name))
	release = func() { _ = windows.CloseHandle(event) }
	if errors.Is(err, windows.ERROR_ALREADY_EXISTS) || errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		err = ErrHeld
	} else if err == nil {
		_, err = os.Stat(dir) // its last holder may just have removed it
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}
