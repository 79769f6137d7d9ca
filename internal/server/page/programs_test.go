package page_test

import (
	"context"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/server/hosted"
)

func TestAHostsProgramIsOfferedLikeALevelAndItsFaultIsTold(t *testing.T) {
	s := newSite(t)
	s.stop()
	s.config.Programs = hosted.Programs{
		{Name: "mine", Start: func(context.Context) (bot.Strategy, error) { return bot.Aggressive(), nil }},
		{Name: "broken", Start: func(context.Context) (bot.Strategy, error) { return nil, &process.Fault{Kind: process.Crash} }},
	}
	s.start()
	b := s.open(desktop, "#/new")
	b.choose("Seat 2", "Mine bot")
	b.choose("Seat 3", "Broken bot")
	b.choose("Seat 4", "You")
	b.click("Start the game")
	b.sees("body", "The bot broken has failed (crash), so another (medium) plays on")
	b.sees(`.strategy[title="Mine bot"]`, "mine")
}
