package text

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var thousands = regexp.MustCompile(`^\d{1,3}(,\d{3})+$`)

// Whole reads a whole number from least to most, also as [Number] writes it;
// what names it in errors.
func Whole(what, typed string, least, most int) (int, error) {
	typed = strings.TrimSpace(typed)
	digits := typed
	if thousands.MatchString(typed) {
		digits = strings.ReplaceAll(typed, ",", "")
	}
	n, err := strconv.Atoi(digits)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s must be a whole number, not %s", what, Quote(typed))
	}
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be from %s to %s, not %s", what, Number(least), Number(most), strings.Trim(Quote(typed), `"`))
	}
	return n, nil
}

// WholeForEach reads so many numbers with commas between, or one that stands for them all.
// The noun, such as "territory", says what they are for.
func WholeForEach(what, typed string, least, most, count int, noun string) ([]int, error) {
	var numbers []int
	for item := range strings.SplitSeq(typed, ",") {
		n, err := Whole(what, item, least, most)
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
