// Command build builds the engine of a playable book into the folder that it is given.
package main

import (
	"bytes"
	"compress/gzip"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if err := build(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

const enginePackage = "github.com/rollbook/rollbook/internal/ui/web/playable/wasm"

// build writes engine.wasm.gz, and the script with which Go runs in a browser.
//
//nolint:gosec,noctx // a developer's own folder and toolchain
func build(folder string) error {
	wasm := filepath.Join(folder, "engine.wasm")
	defer os.Remove(wasm)
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", wasm, enginePackage)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	engine, err := readGzipped(wasm)
	if err != nil {
		return err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	runtime, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(wasm+".gz", engine, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "wasm_exec.js"), runtime, 0o644)
}

// readGzipped reads a file and compresses it.
func readGzipped(path string) ([]byte, error) {
	data, err := os.ReadFile(path) //nolint:gosec // a developer's own folder
	if err != nil {
		return nil, err
	}
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	if _, err := w.Write(data); err != nil {
		return nil, err
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return compressed.Bytes(), nil
}
