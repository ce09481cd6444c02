package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTableIsCurrent(t *testing.T) {
	want, err := generate([]string{"../../../../testdata/v014", "../../../../testdata/v015", "../../../../testdata/current"})
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../builtin.go")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Error("builtin.go is stale: run go generate ./internal/kube/kinds")
	}
}
