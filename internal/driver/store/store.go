// Package store keeps values in a directory of bounded size. Any number of processes may use the
// directory at once, and be killed at any time: a value is read as it was written, or not at all.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// A Key names a value.
type Key [sha256.Size]byte

// A Dir is the path of a store. It is made by the first Put.
type Dir string

const (
	checksumSize = 4
	// useResolution is how stale a file's time of last use may be. It saves a write on most reads.
	useResolution = time.Hour
)

// ownFile matches the files that Put makes, finished or not. Trim touches no others.
var ownFile = regexp.MustCompile(`^[0-9a-f]{64}\.kubevet(\.[0-9]+)?$`)

func fileName(key Key) string { return hex.EncodeToString(key[:]) + ".kubevet" }

// checksum covers the key too, so that a file under another's name counts as damaged.
func checksum(key Key, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, data)
}

// Get decodes the value of key into the pointer value, and reports whether there is a sound one.
func (d Dir) Get(key Key, value any) bool {
	path := filepath.Join(string(d), fileName(key))
	data, err := os.ReadFile(path)
	if err != nil || len(data) < checksumSize {
		return false
	}
	sum, payload := binary.BigEndian.Uint32(data), data[checksumSize:]
	if sum != checksum(key, payload) || gob.NewDecoder(bytes.NewReader(payload)).Decode(value) != nil {
		return false
	}
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > useResolution {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // a read-only store is still of use
	}
	return true
}

// Put sets the value of key. It does not sync: the checksum catches what a power cut leaves.
func (d Dir) Put(key Key, value any) error {
	buffer := bytes.NewBuffer(make([]byte, checksumSize))
	if err := gob.NewEncoder(buffer).Encode(value); err != nil {
		return err
	}
	data := buffer.Bytes()
	binary.BigEndian.PutUint32(data, checksum(key, data[checksumSize:]))

	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return err
	}
	temp, err := os.CreateTemp(string(d), fileName(key)+".*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Close()); err == nil {
		err = os.Rename(temp.Name(), filepath.Join(string(d), fileName(key)))
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // or else Trim does, in time
	}
	return err
}

// Trim removes the files that were used longest ago, until both limits hold.
func (d Dir) Trim(maxBytes int64, maxFiles int) error {
	entries, err := os.ReadDir(string(d))
	if err != nil {
		return err
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if !ownFile.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil { // another process may have removed it
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for i, info := range files {
		if size += info.Size(); size <= maxBytes && i < maxFiles {
			continue
		}
		if err := os.Remove(filepath.Join(string(d), info.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
