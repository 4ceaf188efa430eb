package store

// Many programs can have a database open at once, but two things are for one program at a time: serving the folder,
// since a server keeps its tables in memory, and copying the database. Each has an empty file in the data folder, and
// the system's lock on that file, which ends with its program however that ends. The files themselves mean nothing.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/rollbook/rollbook/internal/text/source"
)

const (
	serverLockName = "server.lock"
	backupLockName = "backup.lock"
	serverInfoName = "server.json" // a ServerInfo, while a server runs
)

// lockRetry is how often a program that waits for a lock tries again.
const lockRetry = 20 * time.Millisecond

// lockFile gives a lock that is not yet taken. Its file is one that any user can read, so that a backup by root does
// not shut the server's own user out.
func lockFile(dir, name string) *flock.Flock {
	return flock.New(filepath.Join(dir, name), flock.SetPermissions(0o644))
}

// lockError names the cause of a failure to take a lock.
func lockError(dir string, err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("cannot use %s: %w", dir, ErrReadOnly)
	}
	return fmt.Errorf("cannot use %s: %w; name another folder with --data", dir, source.Cause(err))
}

// A ServerInfo tells other commands where the server of a data folder is.
type ServerInfo struct {
	Own       string `json:"own"`                 // its address for this machine
	Shared    string `json:"shared,omitempty"`    // its address for everyone else, if they can reach it
	Listening string `json:"listening"`           // the host and port that it listens on
	Addr      string `json:"addr,omitempty"`      // its --addr
	PublicURL string `json:"publicURL,omitempty"` // its --public-url
}

// A ServedError says that a server has the data folder.
type ServedError struct{ ServerInfo }

func (e *ServedError) Error() string {
	return fmt.Sprintf("another program is using the database: the Rollbook at %s; stop it first", e.Own)
}

// A ServerLock is the sole right to serve a data folder.
type ServerLock struct {
	lock     *flock.Flock
	infoPath string
}

// maxServerWait is how long [LockServer] waits for a server that is starting or stopping.
const maxServerWait = time.Minute

// LockServer takes the right to serve a data folder, which it makes if need be. If a server is running there it gives a
// [ServedError]. If one is only starting or stopping, it waits to see which.
func LockServer(ctx context.Context, dir string) (*ServerLock, error) {
	if _, err := makeDataFolder(dir); err != nil {
		return nil, err
	}
	l := &ServerLock{lock: lockFile(dir, serverLockName), infoPath: filepath.Join(dir, serverInfoName)}
	giveUp := time.After(maxServerWait)
	for {
		locked, err := l.lock.TryLock()
		if err != nil {
			return nil, lockError(dir, err)
		}
		if locked {
			l.Withdraw() // what a killed server left
			return l, nil
		}
		if info, running := RunningServer(dir); running {
			return nil, &ServedError{info}
		}
		select {
		case <-time.After(lockRetry):
		case <-giveUp:
			return nil, fmt.Errorf("cannot use %s: %w", dir, ErrInUse)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Publish tells other commands where the server is.
func (l *ServerLock) Publish(info ServerInfo) error {
	data, _ := json.Marshal(info) // it is plain data
	if err := os.WriteFile(l.infoPath, data, 0o600); err != nil {
		return fmt.Errorf("cannot write %s: %w", l.infoPath, source.Cause(err))
	}
	return nil
}

// Withdraw says that the server takes no more visitors, though it still has the folder.
func (l *ServerLock) Withdraw() {
	_ = os.Remove(l.infoPath) // if it stays, it counts for nothing once the lock is free
}

// Unlock gives the folder up.
func (l *ServerLock) Unlock() {
	l.Withdraw()
	_ = l.lock.Unlock() // at worst it ends with the program
}

// RunningServer finds the server of a data folder, and reports if there is one.
func RunningServer(dir string) (ServerInfo, bool) {
	data, err := os.ReadFile(filepath.Join(dir, serverInfoName))
	if err != nil {
		return ServerInfo{}, false
	}
	var info ServerInfo
	if json.Unmarshal(data, &info) != nil {
		return ServerInfo{}, false // it is being written
	}
	probe := lockFile(dir, serverLockName)
	defer probe.Close()
	free, err := probe.TryRLock()
	return info, err == nil && !free
}
