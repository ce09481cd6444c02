package store

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (d Dir) path(key Key) string { return filepath.Join(string(d), fileName(key)) }

func TestEveryDamageIsAMiss(t *testing.T) {
	d, key := Dir(filepath.Join(t.TempDir(), "new")), Key{1}
	var got string
	if d.Get(key, &got) {
		t.Fatal("found a value in an empty store")
	}
	must(t, d.Put(key, "value"))
	if !d.Get(key, &got) || got != "value" {
		t.Fatalf("got %q", got)
	}
	sound, err := os.ReadFile(d.path(key))
	must(t, err)
	for i := range sound {
		flipped := append([]byte{}, sound...)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{sound[:i], flipped} {
			must(t, os.WriteFile(d.path(key), damaged, 0o666))
			if d.Get(key, &got) {
				t.Errorf("accepted %q", damaged)
			}
		}
	}
	must(t, os.WriteFile(d.path(Key{2}), sound, 0o666))
	if d.Get(Key{2}, &got) {
		t.Error("accepted the file of another key")
	}
}

func TestReadersNeverSeeHalfAValue(t *testing.T) {
	d, key := Dir(t.TempDir()), Key{1}
	must(t, d.Put(key, "first"))
	var users sync.WaitGroup
	for _, letter := range []string{"a", "b", "c"} {
		users.Go(func() {
			for range 30 {
				var got string
				if err := d.Put(key, strings.Repeat(letter, 1<<16)); err != nil || !d.Get(key, &got) {
					t.Errorf("no value after a write; error %v", err)
				} else if got != strings.Repeat(got[:1], 1<<16) {
					t.Error("read a mixed value")
				}
			}
		})
	}
	users.Wait()
}

func TestTrim(t *testing.T) {
	d := Dir(t.TempDir())
	age := func(path string, days int) {
		then := time.Now().AddDate(0, 0, -days)
		must(t, os.Chtimes(path, then, then))
	}
	for i := range byte(4) {
		must(t, d.Put(Key{i}, strings.Repeat("x", 1000)))
		age(d.path(Key{i}), 1+int(i))
	}
	killed, foreign := d.path(Key{9})+".123", filepath.Join(string(d), "notes.txt")
	for _, path := range []string{killed, foreign} {
		must(t, os.WriteFile(path, []byte("half"), 0o666))
		age(path, 10)
	}
	d.Get(Key{3}, new(string)) // the oldest becomes the newest

	expect := func(want map[string]bool) {
		t.Helper()
		for path, kept := range want {
			if _, err := os.Stat(path); (err == nil) != kept {
				t.Errorf("%s: kept is %v", path, !kept)
			}
		}
	}
	must(t, d.Trim(2500, 100))
	expect(map[string]bool{
		d.path(Key{3}): true, d.path(Key{0}): true, d.path(Key{1}): false, d.path(Key{2}): false, killed: false, foreign: true,
	})
	must(t, d.Trim(2500, 1))
	expect(map[string]bool{d.path(Key{3}): true, d.path(Key{0}): false, foreign: true})
}
