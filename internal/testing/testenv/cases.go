package testenv

import "os"

// Cases returns how many cases a costly test tries: all of them in CI, and
// elsewhere few enough to keep `go test ./...` short.
func Cases(quick, inCI int) int {
	if underCI() {
		return inCI
	}
	return quick
}

func underCI() bool { return os.Getenv("CI") == "true" }
