package cluster

import "context"

// RunWithOtherRules runs the worker as a later Sortie would.
func (w Worker) RunWithOtherRules(ctx context.Context) error {
	v := ourVersions()
	v.Rules++
	return w.runAs(ctx, v)
}

// WithListed is withListed.
var WithListed = withListed
