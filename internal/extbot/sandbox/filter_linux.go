package sandbox

import (
	"encoding/binary"
	"runtime"

	"golang.org/x/sys/unix"
)

var architectures = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64, "arm": unix.AUDIT_ARCH_ARM}

// absentCalls fail as if the kernel lacked them, which programs know how to do without.
var absentCalls = []uint32{
	// They hold memory that belongs to no process, and so escapes the limit.
	unix.SYS_MEMFD_CREATE, unix.SYS_SHMGET, unix.SYS_MSGGET,
	// They reach the user's keys.
	unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY,
	// A filter cannot read their arguments.
	unix.SYS_CLONE3, unix.SYS_IO_URING_SETUP,
}

// systemCallFilter returns a seccomp program that closes what namespaces leave open.
func systemCallFilter() ([]byte, error) {
	architecture, known := architectures[runtime.GOARCH]
	if !known {
		return nil, unavailable("it needs an amd64, arm64 or arm processor")
	}
	const (
		callAt, architectureAt, firstArgumentAt, secondArgumentAt = 0, 4, 16, 24
		otherABI                                                  = 0x40000000 // x32
	)
	load := func(at uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: at}
	}
	skip := func(test uint16, value uint32, ifSo, ifNot uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, Jt: ifSo, Jf: ifNot, K: value}
	}
	fail := func(err unix.Errno) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(err)}
	}
	allow := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW}

	program := []unix.SockFilter{
		load(architectureAt), skip(unix.BPF_JEQ, architecture, 1, 0), fail(unix.ENOSYS),
		load(callAt), skip(unix.BPF_JGE, otherABI, 0, 1), fail(unix.ENOSYS),
	}
	for _, call := range absentCalls {
		program = append(program, skip(unix.BPF_JEQ, call, 0, 1), fail(unix.ENOSYS))
	}
	// In a user namespace of its own, a job could mount a file system in memory of any size.
	for _, call := range []uint32{unix.SYS_UNSHARE, unix.SYS_CLONE} {
		program = append(program, skip(unix.BPF_JEQ, call, 0, 4),
			load(firstArgumentAt), skip(unix.BPF_JSET, unix.CLONE_NEWUSER, 0, 1), fail(unix.EPERM), allow)
	}
	// These would type into a terminal.
	program = append(program, skip(unix.BPF_JEQ, unix.SYS_IOCTL, 0, 5), load(secondArgumentAt),
		skip(unix.BPF_JEQ, unix.TIOCSTI, 1, 0), skip(unix.BPF_JEQ, unix.TIOCLINUX, 0, 1), fail(unix.EPERM), allow)
	// Only these families of sockets are sure to end at the network namespace.
	program = append(program, skip(unix.BPF_JEQ, unix.SYS_SOCKET, 0, 6), load(firstArgumentAt),
		skip(unix.BPF_JEQ, unix.AF_UNIX, 4, 0), skip(unix.BPF_JEQ, unix.AF_INET, 3, 0),
		skip(unix.BPF_JEQ, unix.AF_INET6, 2, 0), skip(unix.BPF_JEQ, unix.AF_NETLINK, 1, 0),
		fail(unix.EAFNOSUPPORT), allow)
	return binary.Append(nil, binary.NativeEndian, program)
}
