package terminal

import (
	"os"

	"golang.org/x/term"
)

// platform is what an operating system does for the screen at a file descriptor.
type platform struct {
	// enableEscapes has the screen obey escape sequences, and reports whether it will.
	enableEscapes func(screen int) bool
	// wipe clears the screen and its scrollback without them, and reports whether it did.
	wipe func(screen int) bool
}

// UnderstandsEscapes reports whether a stream is a screen that obeys escape
// sequences. It first asks a Windows console to do so, which an old one refuses.
func UnderstandsEscapes(stream any) bool { return native.understandsEscapes(descriptor(stream)) }

func (p platform) understandsEscapes(screen int) bool {
	return screen >= 0 && os.Getenv("TERM") != "dumb" && p.enableEscapes(screen)
}

// IsTerminal reports whether a stream is a keyboard or a screen.
func IsTerminal(stream any) bool { return descriptor(stream) >= 0 }

// descriptor returns a terminal's file descriptor, or -1 for any other stream.
func descriptor(stream any) int {
	if f, ok := stream.(interface{ Fd() uintptr }); ok && term.IsTerminal(int(f.Fd())) {
		return int(f.Fd())
	}
	return -1
}
