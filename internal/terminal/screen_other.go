//go:build !windows

package terminal

// Outside Windows, escapes need no switching on, and nothing else clears a screen.
var native = platform{
	enableEscapes: func(int) bool { return true },
	wipe:          func(int) bool { return false },
}
