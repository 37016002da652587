//go:build unix

package e2e

import (
	"debug/elf"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/thicket/thicket/internal/outside"
)

const mainJob = "The least consistent program, proven"

func TestGoInstallFromAClone(t *testing.T) {
	outside.Require(t, "git")
	dir := t.TempDir()
	// The origin is made of the working files, so that this tests uncommitted changes too.
	output := shell(t, dir, 0, `git init -q --bare origin.git
		git() { command git -c user.name=test -c user.email=test@example.com "$@"; }
		git --git-dir=origin.git --work-tree="$ROOT" add -A
		git --git-dir=origin.git --work-tree="$ROOT" commit -qm test
		git clone -q "file://$PWD/origin.git" clone
		(cd clone && GOBIN=$PWD/../bin go install ./cmd/thicket)
		rm -rf clone; bin/thicket predict append`)
	contains(t, output, mainJob)
}

func TestTheReleaseArchive(t *testing.T) {
	dir := t.TempDir()
	output := shell(t, dir, 0, `tar -xzf "$("$ROOT"/scripts/release dist `+runtime.GOOS+"/"+runtime.GOARCH+`)"
		test -s thicket-*/LICENSE; ./thicket-*/thicket predict append`)
	contains(t, output, mainJob)
	if runtime.GOOS != "linux" {
		return
	}
	binaries, _ := filepath.Glob(dir + "/thicket-*/thicket")
	binary, err := elf.Open(binaries[0])
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = binary.Close() }()
	if binary.Section(".interp") != nil {
		t.Error("the binary is not static")
	}
}

func TestAnotherModuleImportsTheLibrary(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/main.go", codeBlock(t, "docs/library.md", "go"))
	output := shell(t, dir, 0, `cp "$ROOT"/go.sum .; go mod init example.com/study
		go mod edit -require github.com/thicket/thicket@v0.0.0 -replace github.com/thicket/thicket="$ROOT"
		go run -mod=mod .`)
	contains(t, output, "append([A|B],C,[A|D]) :- append(B,C,D).")
}
