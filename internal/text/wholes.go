package text

import (
	"fmt"
	"slices"
	"strings"
)

// WholeForEach reads so many numbers with commas between, or one that stands for them all.
// The noun, such as "territory", says what they are for.
func WholeForEach(what, typed string, least, most, count int, noun string) ([]int, error) {
	var numbers []int
	for item := range strings.SplitSeq(typed, ",") {
		n, err := Whole(what, strings.TrimSpace(item), least, most)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, n)
	}
	switch len(numbers) {
	case count:
		return numbers, nil
	case 1:
		return slices.Repeat(numbers, count), nil
	}
	return nil, fmt.Errorf("%s takes one number, or one for each %s: %d, not %d", what, noun, count, len(numbers))
}
