package process

import (
	"fmt"
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// onAThreadThatEnds calls f, and returns once its thread is gone.
func onAThreadThatEnds(f func()) {
	ran := make(chan int)
	go func() {
		runtime.LockOSThread() // and never unlocked, so that the thread ends with the goroutine
		thread := syscall.Gettid()
		defer func() { ran <- thread }()
		if thread != os.Getpid() {
			f()
		}
	}()
	thread := <-ran
	if thread == os.Getpid() { // Go parks the main thread instead, so the next try gets another
		onAThreadThatEnds(f)
		return
	}
	for ; ; time.Sleep(time.Millisecond) {
		if _, err := os.Stat(fmt.Sprint("/proc/self/task/", thread)); err != nil {
			return
		}
	}
}

func TestABotOutlivesTheThreadThatAskedForIt(t *testing.T) {
	var b *Bot
	onAThreadThatEnds(func() { b = start(t, scripted(t, "slow decide 1ms"), ample) })
	if t.Failed() {
		return
	}
	if _, err := b.Decide(opening(t, nil)); err != nil {
		t.Error(err)
	}
}
