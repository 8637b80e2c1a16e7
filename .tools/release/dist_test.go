package main

import (
	"bytes"
	"crypto/sha256"
	"debug/elf"
	"debug/macho"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestDist(t *testing.T) {
	source := clone(t)
	platforms, setting := chosen(t, "PLATFORMS")
	output(t, command(source, "make", "dist", setting))
	dist := filepath.Join(source, "dist")

	var sums strings.Builder
	verify := map[platform]func(*testing.T, []byte){
		{"darwin", "amd64"}: systemOnly(macho.CpuAmd64),
		{"darwin", "arm64"}: systemOnly(macho.CpuArm64),
		{"linux", "amd64"}:  static(elf.EM_X86_64),
		{"linux", "arm64"}:  static(elf.EM_AARCH64),
	}
	for _, p := range platforms {
		for _, program := range []string{"kubectl-localvolume", "lvrender"} {
			binary := read(t, dist, p.String(), program)
			fmt.Fprintf(&sums, "%x  %s/%s\n", sha256.Sum256(binary), p, program)
			t.Run(p.String()+"/"+program, func(t *testing.T) { verify[p](t, binary) })
		}
	}
	if got := string(read(t, dist, "SHA256SUMS")); got != sums.String() {
		t.Errorf("SHA256SUMS holds\n%swant\n%s", got, &sums)
	}

	t.Run("runs", func(t *testing.T) {
		native := filepath.Join(dist, runtime.GOOS+"-"+runtime.GOARCH)
		for _, program := range programs {
			wantVersion(t, command(source, filepath.Join(native, program), "--version"))
		}
		if output(t, command(source, filepath.Join(native, "lvrender"), "render", "examples/quickstart")) != wantRender(t, "quickstart") {
			t.Error("the binary renders the quickstart differently")
		}
	})
	t.Run("reproducible", func(t *testing.T) {
		if again := string(read(t, makeElsewhere(t, "dist", setting), "dist/SHA256SUMS")); again != sums.String() {
			t.Errorf("a second clone built\n%swant\n%s", again, &sums)
		}
	})
}

func static(machine elf.Machine) func(*testing.T, []byte) {
	return func(t *testing.T, binary []byte) {
		file, err := elf.NewFile(bytes.NewReader(binary))
		check(t, err)
		if file.Machine != machine {
			t.Errorf("built for %s, want %s", file.Machine, machine)
		}
		for _, segment := range file.Progs {
			if segment.Type == elf.PT_INTERP || segment.Type == elf.PT_DYNAMIC {
				t.Errorf("has a %s segment, so it is not static", segment.Type)
			}
		}
	}
}

// systemOnly is as static as macOS allows: every program there links the system's libraries.
func systemOnly(cpu macho.Cpu) func(*testing.T, []byte) {
	return func(t *testing.T, binary []byte) {
		file, err := macho.NewFile(bytes.NewReader(binary))
		check(t, err)
		if file.Cpu != cpu {
			t.Errorf("built for %s, want %s", file.Cpu, cpu)
		}
		libraries, err := file.ImportedLibraries()
		check(t, err)
		for _, library := range libraries {
			if !strings.HasPrefix(library, "/usr/lib/") && !strings.HasPrefix(library, "/System/Library/") {
				t.Errorf("needs %s, which macOS does not ship", library)
			}
		}
	}
}
