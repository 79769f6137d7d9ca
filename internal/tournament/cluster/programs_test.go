//go:build unix

package cluster_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/cluster"
)

// botFolder writes a bot named mine into a new folder of bots.
func botFolder(t *testing.T, strategy string) string {
	return filepath.Dir(writeFile(t.TempDir(), "mine/run", "sortie bot run "+strategy))
}

func shortPlan(player string) tournament.Plan {
	plan := planOf("mine="+player, "random")
	plan.Games, plan.StartLimit, plan.MoveLimit = 8, time.Minute, time.Minute
	return plan
}

func changed(change func(*cluster.Worker)) func(cluster.Worker, context.Context) error {
	return func(w cluster.Worker, ctx context.Context) error {
		change(&w)
		return w.Run(ctx)
	}
}

func TestAWorkerWithAnotherVersionOfABotIsTurnedAwayUntilItIsMended(t *testing.T) {
	t.Parallel()
	at, said, stale := configured(t, ""), new(transcript), botFolder(t, "defensive")
	plan := shortPlan(botFolder(t, "aggressive"))
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, said.log))
	defer coordinator.Close()
	work(t, at, changed(func(w *cluster.Worker) { w.Folder = filepath.Dir(stale) })).await(t, `its bot "mine" is version`)
	if said.await(t, `is turned away: its bot "mine" is version`); strings.Contains(said.String(), "joins") {
		t.Fatalf("the coordinator said:\n%s", said)
	}
	writeFile(stale, "run", "sortie bot run aggressive")
	checkAgainstLocal(t, shortPlan("aggressive"), finish(t.Context(), plan, coordinator, func() {}))

	work(t, at, changed(func(w *cluster.Worker) { w.AnyVersion = true }), tournament.ParseEntrant("mine=random"))
	said.await(t, "are taken on trust")
}

func TestWithoutTheBotAtHandAllWorkersMustHaveTheFirstOnes(t *testing.T) {
	t.Parallel()
	at, said, plan := configured(t, ""), new(transcript), shortPlan("exec:sh missing.sh")
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, said.log))
	defer coordinator.Close()
	withScript := func(strategy string) *transcript {
		return work(t, at, cluster.Worker.Run, tournament.ParseEntrant("mine=exec:sh '"+writeFile(t.TempDir(), "bot.sh", "exec sortie bot run "+strategy)+"'"))
	}
	withScript("aggressive").await(t, "Joined")
	withScript("defensive").await(t, `its bot "mine" is version`)
	withScript("aggressive").await(t, "Joined")
	checkAgainstLocal(t, shortPlan("aggressive"), finish(t.Context(), plan, coordinator, func() {}))
}

func TestABotThatIsSlowToStartOnceDoesNotShutItsWorkerOut(t *testing.T) {
	t.Parallel()
	at, said := configured(t, ""), new(transcript)
	dir := filepath.Dir(writeFile(t.TempDir(), "run", "[ -e warm.tmp ] || { echo loading >&2; sleep 600; }\nexec sortie bot run aggressive"))
	plan := shortPlan(dir)
	plan.StartLimit = 2 * time.Second
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, said.log))
	defer coordinator.Close()
	work(t, at, cluster.Worker.Run, plan.Entrants[0])
	said.await(t, "(--start-limit)\n  sent: ")
	writeFile(dir, "warm.tmp", "")
	checkAgainstLocal(t, shortPlan("aggressive"), finish(t.Context(), plan, coordinator, func() {}))
}

func TestATournamentInTheSandboxTurnsAwayAWorkerThatIsNot(t *testing.T) {
	t.Parallel()
	at, said, plan := configured(t, ""), new(transcript), planOf("aggressive", "random")
	plan.SandboxMemory = 1 << 30
	defer must(cluster.Coordinate(t.Context(), at, plan, said.log)).Close()
	work(t, at, cluster.Worker.Run)
	said.await(t, "is turned away: the tournament has --sandbox, and the worker does not")
}
