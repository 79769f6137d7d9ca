package cluster

import "context"

// RunWithEarlierRules runs the worker as a Sortie too old for any plan would.
func (w Worker) RunWithEarlierRules(ctx context.Context) error {
	return w.runAs(ctx, versions{Messages: messagesVersion})
}

// RunWithLaterRules runs the worker as a later Sortie would.
func (w Worker) RunWithLaterRules(ctx context.Context) error {
	v := ourVersions()
	v.Rules++
	return w.runAs(ctx, v)
}

// RunAsFirstRelease runs the worker with only the messages of the first release.
func (w Worker) RunAsFirstRelease(ctx context.Context) error {
	v := ourVersions()
	v.Messages = messagesVersion
	return w.runAs(ctx, v)
}

// WithListed is withListed.
var WithListed = withListed

// RunWithLaterBots runs the worker as a Sortie whose levels play differently would.
func (w Worker) RunWithLaterBots(ctx context.Context) error {
	v := ourVersions()
	v.Bots++
	return w.runAs(ctx, v)
}
