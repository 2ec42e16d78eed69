package clitest

import (
	"os"
	"path/filepath"
	"syscall"

	"queenside/judge/internal/testkit"
)

// DropPrivileges has root run the command as the user nobody from now on, with an empty cache.
func (u *User) DropPrivileges() {
	u.Helper()
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	u.Cache = u.TempDir()
	testkit.Must(u, os.Chown(u.Cache, nobody, nobody))
	testkit.Must(u, os.Chmod(filepath.Dir(u.Dir), 0o755))
	u.Env = append(u.Env, "HOME="+u.Cache)
	u.process = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}
