//go:build unix

package e2e_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestUnreadableFile(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"k8s/locked.yaml": configMapNamed("locked"), "k8s/open.yaml": misspelt})
	command := exec.Command(runnerPath, "test", "k8s", "--format", "json")
	err := os.Chmod(filepath.Join(dir, "k8s", "locked.yaml"), 0)
	if os.Geteuid() == 0 {
		// Root reads anything, so the run is another user's, who needs a way to the tree and to the binary.
		const nobody = 65534
		command.Path, command.SysProcAttr = filepath.Join(dir, "runner"), &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		err = errors.Join(err, os.Chmod(filepath.Dir(dir), 0o755), exec.Command("install", "-m", "755", runnerPath, command.Path).Run())
	}
	if err != nil {
		t.Fatal(err)
	}
	got := decode[report](t, execute(t, dir, command))
	equal(t, got.places(isError), []string{"k8s/locked.yaml:0 unreadable-input", "k8s/open.yaml:5 unknown-field"})
	contains(t, got.Findings[0].Message, "permission denied")
}

func TestInterruptLeavesTheOldReport(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"out/report.json": "old"})
	command := exec.Command(runnerPath, "test", "-", "--format", "json", "--output", "out/report.json")
	command.Dir = dir
	input, err := command.StdinPipe()
	if err = errors.Join(err, command.Start()); err != nil {
		t.Fatal(err)
	}
	// This is more than a pipe holds, so the runner is at work once it has been written.
	_, err = input.Write([]byte(strings.Repeat("# comment\n", 100_000)))
	if err = errors.Join(err, command.Process.Signal(syscall.SIGTERM)); err != nil {
		t.Fatal(err)
	}
	contains(t, command.Wait().Error(), "terminated")
	equal(t, snapshot(t, dir), files{"out/report.json": "old"})
}
