package warden

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_AARCH64

var legacyCalls []uint32

var legacyChanges []uint32

var openFlagsArgument = map[uint32]uint32{unix.SYS_OPENAT: 2}
