package roster

import (
	"context"
	"fmt"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/internal/extbot/process"
)

func startProcess(ctx context.Context, command string, options Options) (bot.Strategy, error) {
	process, err := process.Start(ctx, command, process.Options(options))
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", processPrefix, command, err)
	}
	return process, nil
}
