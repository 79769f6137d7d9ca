package learn

import (
	"fmt"
	"os"
	"unsafe"

	"github.com/sortie/sortie/internal/learn/episode"
	"github.com/sortie/sortie/internal/text"
)

const (
	mostShared = 1 << 30 // bytes
	cacheLine  = 64
)

// array says where in the shared file numpy finds one of the arrays.
type array struct {
	Name   string `json:"name"`
	Type   string `json:"type"`
	Shape  []int  `json:"shape"`
	Offset int    `json:"offset"`
}

// shared is the mapped file. Python writes the actions, and the engine the rest,
// each only while the other waits for its line.
type shared struct {
	path   string
	arrays []array
	memory []byte
	size   int64

	actions, seats, random                  []int64
	observations                            []float32
	masks                                   []byte
	rewards                                 []float64
	settled, terminated, truncated, illegal []bool
}

func newShared(games int, setting *episode.Setting) (*shared, error) {
	s := new(shared)
	binds := []func(){
		reserve(s, &s.actions, "actions", "int64", games),
		reserve(s, &s.observations, "observations", "float32", games, setting.ObservationSize()),
		reserve(s, &s.masks, "masks", "int8", games, setting.Actions()),
		reserve(s, &s.rewards, "rewards", "float64", games, setting.Learners()),
		reserve(s, &s.settled, "settled", "bool", games, setting.Learners()),
		reserve(s, &s.seats, "seats", "int64", games),
		reserve(s, &s.terminated, "terminated", "bool", games),
		reserve(s, &s.truncated, "truncated", "bool", games),
		reserve(s, &s.illegal, "illegal", "bool", games),
		reserve(s, &s.random, "random", "int64", games),
	}
	if s.size > mostShared {
		return nil, fmt.Errorf("the arrays of %s games on this map take %s, and the most is %s: lower num_envs",
			text.Number(games), text.Size(s.size), text.Size(mostShared))
	}
	if err := s.create(); err != nil {
		return nil, text.FileError("making the arrays' file in "+os.TempDir(), err)
	}
	for _, bind := range binds {
		bind()
	}
	return s, nil
}

// reserve makes room for an array, and returns what points the slice at it once the file is mapped.
func reserve[T any](s *shared, slice *[]T, name, numpyType string, shape ...int) (bind func()) {
	count, offset := int64(1), int(s.size)
	for _, n := range shape {
		count *= int64(n)
	}
	s.arrays = append(s.arrays, array{name, numpyType, shape, offset})
	s.size += (count*int64(unsafe.Sizeof(*new(T))) + cacheLine - 1) / cacheLine * cacheLine
	return func() { *slice = unsafe.Slice((*T)(unsafe.Pointer(&s.memory[offset])), count) }
}

// create writes the whole file first: on a full disk that fails with an error,
// where touching a hole in the mapping would crash.
func (s *shared) create() error {
	f, err := os.CreateTemp("", "sortie-env-")
	if err != nil {
		return err
	}
	s.path = f.Name()
	zeros := make([]byte, min(s.size, 1<<20))
	for left := s.size; left > 0 && err == nil; left -= int64(len(zeros)) {
		_, err = f.Write(zeros[:min(left, int64(len(zeros)))])
	}
	if err == nil {
		s.memory, err = mapFile(f, int(s.size))
	}
	if f.Close(); err != nil {
		os.Remove(s.path)
	}
	return err
}

// close also removes the file, which Python has done already where the system lets it.
func (s *shared) close() {
	_ = unmap(s.memory)
	os.Remove(s.path)
}

func bytesOf(numbers []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
}
