//go:build !amd64

package eval

func addRows(r *Row, factors []float32, rows []Row, floor float32) {
	addRowsPortably(r, factors, rows, floor)
}

func sweep(tour []int32, posts []post) { sweepPortably(tour, posts) }
