package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sortie/sortie/internal/text"
)

const watchEvery = 200 * time.Millisecond

// watchMemory kills a job whose processes together pass the limit. The kernel
// holds each to it alone, and only in memory that is not shared.
func (b *Box) watchMemory(proc *os.Root, kill func()) {
	defer proc.Close()
	ticks := time.NewTicker(watchEvery)
	defer ticks.Stop()
	for limit := b.limits.memory(); ; {
		select {
		case <-b.closed:
			return
		case <-ticks.C:
		}
		// The first sum is cheap, but counts a page once for each process that shares it.
		if memoryOf(proc.FS(), false) > limit && memoryOf(proc.FS(), true) > limit {
			b.breach.Store(new(fmt.Errorf("it used more than %s of memory (--sandbox-memory)", text.Size(limit))))
			kill()
			return
		}
	}
}

// memoryOf sums the memory of the processes in a /proc.
func memoryOf(proc fs.FS, exactly bool) (total int64) {
	processes, _ := fs.Glob(proc, "[0-9]*") // the pattern is sound
	for _, process := range processes {
		size, found := int64(0), false
		if exactly {
			size, found = sumOf(proc, process+"/smaps_rollup", "Pss_Anon:", "Pss_Shmem:", "SwapPss:")
		}
		if !found {
			size = residentIn(proc, process)
		}
		total += size
	}
	return total
}

// residentIn asks a process's threads in turn, as one that has ended tells nothing.
func residentIn(proc fs.FS, process string) int64 {
	threads, _ := fs.ReadDir(proc, process+"/task") // the process may have ended
	for _, thread := range threads {
		if size, found := sumOf(proc, process+"/task/"+thread.Name()+"/status", "RssAnon:", "RssShmem:", "VmSwap:"); found {
			return size
		}
	}
	return 0
}

// sumOf adds up the lines of a file that look like "RssAnon:  120 kB".
func sumOf(proc fs.FS, file string, names ...string) (bytes int64, found bool) {
	data, _ := fs.ReadFile(proc, file) // then nothing is found
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) == 3 && slices.Contains(names, fields[0]) {
			kilobytes, _ := strconv.ParseInt(fields[1], 10, 64)
			bytes, found = bytes+kilobytes<<10, true
		}
	}
	return bytes, found
}
