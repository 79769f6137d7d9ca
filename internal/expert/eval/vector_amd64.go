package eval

import "golang.org/x/sys/cpu"

func addRows(r *Row, factors []float32, rows []Row, floor float32) {
	if cpu.X86.HasAVX2 {
		addRowsAVX(r, factors, rows, floor)
	} else {
		addRowsPortably(r, factors, rows, floor)
	}
}

// addRowsAVX rounds every product and sum just as [addRowsPortably] does, eight at a time.
//
//go:noescape
func addRowsAVX(r *Row, factors []float32, rows []Row, floor float32)

func sweep(tour []int32, posts []post) {
	if cpu.X86.HasAVX2 {
		sweepAVX(tour, posts)
	} else {
		sweepPortably(tour, posts)
	}
}

// sweepAVX is [sweepPortably], four lanes at a time.
//
//go:noescape
func sweepAVX(tour []int32, posts []post)
