// Package terminal is the line-oriented face of the game: playing a game,
// fighting one battle, and telling a record.
package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/sortie/sortie/internal/text"
)

const (
	defaultWidth = 80
	maxLineBytes = 4096
)

// Console reads lines and writes text, on a terminal or through pipes.
type Console struct {
	style
	in  io.Reader
	out io.Writer
	// keyboard and screen are file descriptors, or -1 for what is no terminal.
	keyboard, screen int
	platform         platform
	escapes          bool // the screen obeys escape sequences

	editor  *term.Terminal // nil unless both ends are a capable terminal
	plain   *bufio.Reader
	history history
	// complete returns what a Tab makes of the line so far, and the choices if several are left.
	complete func(line string) (completed string, choices []string)
}

// NewConsole returns a console that edits lines if in and out are terminals.
// A screen that does not understand escapes gets neither that nor colour.
func NewConsole(in io.Reader, out io.Writer, colour bool) *Console {
	return native.newConsole(in, out, colour)
}

func (p platform) newConsole(in io.Reader, out io.Writer, colour bool) *Console {
	c := &Console{in: in, out: out, keyboard: descriptor(in), screen: descriptor(out), platform: p}
	c.escapes = p.understandsEscapes(c.screen)
	c.colour = colour && (c.escapes || c.screen < 0)
	if c.keyboard < 0 || !c.escapes {
		c.plain = bufio.NewReaderSize(in, maxLineBytes)
		return c
	}
	c.editor = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "")
	c.editor.History, c.editor.AutoCompleteCallback = &c.history, c.onKey
	return c
}

// Attended reports whether somebody is typing the input.
func (c *Console) Attended() bool { return c.keyboard >= 0 }

func (c *Console) size() (width, height int) {
	if c.screen >= 0 {
		if width, height, err := term.GetSize(c.screen); err == nil && width > 0 {
			return width, height
		}
	}
	return defaultWidth, 24
}

// room is how many lines can be seen at once.
func (c *Console) room() int {
	if _, height := c.size(); c.screen >= 0 && height > 0 {
		return height
	}
	return math.MaxInt
}

// print writes lines as they are.
func (c *Console) print(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(c.out, line)
	}
}

// say writes a sentence, wrapped to the screen if there is one.
func (c *Console) say(sentence string) {
	if width, _ := c.size(); c.screen >= 0 && ansi.StringWidth(sentence) > width {
		sentence = strings.ReplaceAll(ansi.Wrap(sentence, max(width-2, 20), ""), "\n", "\n  ")
	}
	c.print(sentence)
}

func (c *Console) sayf(format string, args ...any) { c.say(fmt.Sprintf(format, args...)) }

func (c *Console) sayAll(sentences []string) {
	for _, sentence := range sentences {
		c.say(sentence)
	}
}

// complain tells why an answer was not taken.
func (c *Console) complain(err error) { c.say(c.alarm("! ") + text.Safe(err.Error())) }

// forget clears the screen, its scrollback and the lines typed so far. A screen
// that cannot be cleared is scrolled empty. It reports whether there was a screen.
func (c *Console) forget() bool {
	c.history = nil
	switch _, height := c.size(); {
	case c.escapes:
		fmt.Fprint(c.out, ansi.CursorHomePosition, ansi.EraseEntireScreen, ansi.EraseEntireDisplay)
	case c.screen >= 0 && !c.platform.wipe(c.screen):
		fmt.Fprint(c.out, strings.Repeat("\n", 2*height))
	}
	return c.screen >= 0
}

// read asks for a line. Ctrl-C, Ctrl-D and the end of input give [io.EOF].
// After any error the console must not be read again.
func (c *Console) read(ctx context.Context, prompt string) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	line, err := c.readLine(ctx, prompt)
	if err != nil {
		c.print("")
	} else if c.keyboard < 0 || c.screen < 0 {
		c.print(text.Safe(line)) // so that a transcript reads as a screen would
	}
	return strings.TrimSpace(line), err
}

func (c *Console) readLine(ctx context.Context, prompt string) (string, error) {
	if c.editor == nil {
		fmt.Fprint(c.out, prompt)
		return unlessDone(ctx, c.readPlain)
	}
	state, err := term.MakeRaw(c.keyboard)
	if err != nil {
		return "", err
	}
	defer term.Restore(c.keyboard, state)
	if err := c.editor.SetSize(c.size()); err != nil {
		return "", err
	}
	c.editor.SetPrompt(prompt)
	return unlessDone(ctx, c.editor.ReadLine)
}

func (c *Console) readPlain() (string, error) {
	line, tooLong, err := c.plain.ReadLine()
	if tooLong {
		return "", fmt.Errorf("a line of input may have at most %s", text.Size(maxLineBytes))
	}
	return strings.TrimPrefix(string(line), "\ufeff"), err
}

// unlessDone leaves a read behind if ctx ends first, since none can be cancelled.
func unlessDone(ctx context.Context, read func() (string, error)) (string, error) {
	type result struct {
		line string
		err  error
	}
	done := make(chan result, 1)
	go func() {
		line, err := read()
		done <- result{line, err}
	}()
	select {
	case r := <-done:
		return r.line, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// Confirm asks a question whose answer is no unless it is yes.
func (c *Console) Confirm(ctx context.Context, question string) (bool, error) {
	answer, err := c.read(ctx, question+" [y/N] ")
	return answer != "" && strings.HasPrefix("yes", text.Fold(answer)), err
}

func (c *Console) onKey(line string, cursor int, key rune) (string, int, bool) {
	if key != '\t' || c.complete == nil {
		return "", 0, false
	}
	completed, choices := c.complete(line[:cursor])
	if completed == line[:cursor] && len(choices) > 0 {
		const most = 50
		if len(choices) > most {
			choices = append(choices[:most:most], "…")
		}
		width, _ := c.size()
		fmt.Fprintln(c.editor, ansi.Wrap(c.faint(strings.Join(choices, ", ")), width, ""))
	}
	return completed + line[cursor:], len(completed), true
}

// history is the lines typed, oldest first, without blanks and repeats.
type history []string

func (h *history) Add(line string) {
	if strings.TrimSpace(line) != "" && (h.Len() == 0 || h.At(0) != line) {
		*h = append(*h, line)
	}
}

func (h *history) Len() int { return len(*h) }

func (h *history) At(back int) string { return (*h)[len(*h)-1-back] }
