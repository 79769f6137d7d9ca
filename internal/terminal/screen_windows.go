package terminal

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var native = platform{enableEscapes: enableVirtualTerminal, wipe: blankBuffer}

func enableVirtualTerminal(screen int) bool {
	const wanted = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	var mode uint32
	if windows.GetConsoleMode(windows.Handle(screen), &mode) != nil {
		return false
	}
	return mode&wanted == wanted || windows.SetConsoleMode(windows.Handle(screen), mode|wanted) == nil
}

var fillConsole = windows.NewLazySystemDLL("kernel32.dll").NewProc("FillConsoleOutputCharacterW")

// blankBuffer fills the console's buffer, which includes its scrollback, with spaces.
func blankBuffer(screen int) bool {
	var info windows.ConsoleScreenBufferInfo
	if fillConsole.Find() != nil || windows.GetConsoleScreenBufferInfo(windows.Handle(screen), &info) != nil {
		return false
	}
	const topLeft = 0 // a COORD, passed by value
	cells := uintptr(info.Size.X) * uintptr(info.Size.Y)
	var written uint32
	filled, _, _ := fillConsole.Call(uintptr(screen), ' ', cells, topLeft, uintptr(unsafe.Pointer(&written)))
	return filled != 0 && windows.SetConsoleCursorPosition(windows.Handle(screen), windows.Coord{}) == nil
}
