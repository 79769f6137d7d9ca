package envcmd

import (
	"io"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// pipes is standard input and output. Between steps it waits without telling
// Go's scheduler, which would wake and park its threads at every one.
type pipes struct{}

func newPipes() (io.Reader, io.Writer) { return pipes{}, pipes{} }

// Read holds up other goroutines only briefly: after that it waits in the usual way.
func (pipes) Read(buffer []byte) (int, error) {
	input, briefly := unix.PollFd{Fd: int32(unix.Stdin), Events: unix.POLLIN}, unix.NsecToTimespec(int64(5*time.Millisecond))
	ready, _, failure := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&input)), 1, uintptr(unsafe.Pointer(&briefly)), 0, 0, 0)
	if failure == 0 && ready == 1 {
		n, _, failure := unix.RawSyscall(unix.SYS_READ, uintptr(unix.Stdin), uintptr(unsafe.Pointer(unsafe.SliceData(buffer))), uintptr(len(buffer)))
		if failure == 0 && n > 0 {
			return int(n), nil
		}
	}
	return os.Stdin.Read(buffer)
}

// Write takes the short way for a step's reply of one byte, which never has to wait.
func (pipes) Write(data []byte) (int, error) {
	if len(data) == 1 {
		if _, _, failure := unix.RawSyscall(unix.SYS_WRITE, uintptr(unix.Stdout), uintptr(unsafe.Pointer(&data[0])), 1); failure == 0 {
			return 1, nil
		}
	}
	return os.Stdout.Write(data)
}
