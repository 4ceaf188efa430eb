// Command build builds the engine of a playable book into the folder that it is given.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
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

//nolint:gosec,noctx // a developer's own folder and toolchain
func build(folder string) error {
	wasm := filepath.Join(folder, "engine.wasm")
	defer os.Remove(wasm)
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", wasm, "github.com/rollbook/rollbook/internal/ui/web/playable/wasm")
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	root, noRoot := exec.Command("go", "env", "GOROOT").Output()
	runtime, noRuntime := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	engine, noEngine := os.ReadFile(wasm)
	if err := errors.Join(noRoot, noRuntime, noEngine); err != nil {
		return err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(engine)
	return errors.Join(packer.Close(), os.WriteFile(wasm+".gz", packed.Bytes(), 0o644), os.WriteFile(filepath.Join(folder, "wasm_exec.js"), runtime, 0o644))
}
