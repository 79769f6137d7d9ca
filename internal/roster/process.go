package roster

import (
	"context"
	"errors"

	"github.com/sortie/sortie/bot"
)

func startProcess(context.Context, string, Options) (bot.Strategy, error) {
	return nil, errors.New("this build runs no bot processes")
}
