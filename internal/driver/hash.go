package driver

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"io"
	"os"
	"sync"

	"github.com/kubevet/kubevet/internal/driver/store"
)

// A hasher makes a key from parts. It writes their lengths too, so that no two lists of parts run
// together into the same bytes.
type hasher struct{ hash hash.Hash }

func newHasher() hasher { return hasher{sha256.New()} }

func (h hasher) count(n int) hasher {
	h.hash.Write(binary.AppendUvarint(nil, uint64(n)))
	return h
}

func (h hasher) bytes(data []byte) hasher {
	h.count(len(data)).hash.Write(data)
	return h
}

func (h hasher) strings(parts ...string) hasher {
	h.count(len(parts))
	for _, part := range parts {
		h.bytes([]byte(part))
	}
	return h
}

func (h hasher) key(key store.Key) hasher {
	h.hash.Write(key[:])
	return h
}

func (h hasher) sum() store.Key { return store.Key(h.hash.Sum(nil)) }

// buildKey is the hash of this program. A version would not tell two development builds apart.
var buildKey = sync.OnceValues(func() (store.Key, error) {
	// Where it exists, this is the running program even after a new build has taken its path.
	file, err := os.Open("/proc/self/exe")
	if err != nil {
		var path string
		if path, err = os.Executable(); err == nil {
			file, err = os.Open(path)
		}
	}
	if err != nil {
		return store.Key{}, err
	}
	defer file.Close() //nolint:errcheck // only read
	h := newHasher()
	_, err = io.Copy(h.hash, file)
	return h.sum(), err
})
