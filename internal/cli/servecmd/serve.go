// Package servecmd is "sortie serve" and the commands under it.
package servecmd

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/server"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/text"
)

// defaultPort spells RISK on a telephone's keys.
const defaultPort = 7475

type serveFlags struct {
	config          server.Config
	notices         noticeFlags
	bots            botFlags
	addr, publicURL string
	maxMegabytes    int
	expireDays      int
	logJSON, logAll bool
	contained       bool // the network addresses that it sees are a container's
}

// New returns the command.
func New() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Play in the browser, alone or with friends",
		Long: `Serve the browser game, and print the address to open.

Every move is stored before it is shown, so the server can be stopped at any time and
the games go on when it is started again. Only this computer can reach it unless --addr
says otherwise. docs/hosting.md tells how to host it for others.`,
		Example: `  sortie serve
  sortie serve --addr :7475 --maps ./maps    # for friends on your network
  sortie serve --bot "mine=exec:python3 bot.py"
  sortie serve --public-url https://risk.example.org --data /var/lib/sortie`,
		Args: cmdline.WantArgs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cmd.PersistentFlags().StringVar(&f.config.Data, "data", defaultDataFolder(), "the `folder` in which games are kept")
	flags := cmd.Flags()
	flags.StringVar(&f.addr, "addr", "", fmt.Sprintf("listen on `HOST:PORT` (default 127.0.0.1:%d, or the next free port)", defaultPort))
	flags.StringVar(&f.config.Maps, "maps", "", "offer the maps in this `folder`")
	flags.StringVar(&f.publicURL, "public-url", "", "the `URL` at which a proxy or a tunnel offers the server")
	flags.StringVar(&f.config.League, "league", "", "show the standings and games of the league in this `folder`")
	flags.IntVar(&f.config.Rate, "rate", server.DefaultRate, "requests a second from one address; 0 lifts every limit on an address")
	flags.IntVar(&f.config.MaxGames, "max-games", server.DefaultMaxGames, "the most games to keep")
	flags.IntVar(&f.config.MaxStreams, "max-streams", server.DefaultMaxStreams, "the most pages that can follow games at once")
	flags.IntVar(&f.maxMegabytes, "max-megabytes", 0, "the size at which the database, with its journal, counts as full (default no limit)")
	flags.IntVar(&f.expireDays, "expire-days", 0, "delete a game when nothing has happened in it for so many `days` (default never)")
	flags.BoolVar(&f.logJSON, "log-json", false, "write the log as JSON lines")
	flags.BoolVar(&f.logAll, "log-requests", false, "log every request")
	cmdline.SetApart(cmd, "Hosting for others", "public-url", "league", "rate", "max-games", "max-streams", "max-megabytes", "expire-days", "log-json", "log-requests")
	f.notices.add(cmd)
	f.bots.add(cmd)
	cmd.AddCommand(newBackupCommand(&f.config.Data))
	return cmd
}

func newBackupCommand(data *string) *cobra.Command {
	return &cobra.Command{
		Use:     "backup FILE",
		Short:   "Copy the server's games to a new file, even while it runs",
		Example: "  sortie serve backup monday.db --data /var/lib/sortie",
		Args:    cmdline.WantArgs(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := store.Backup(cmd.Context(), *data, args[0]); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. To restore it, put it in an empty folder as %s and serve that with --data.\n", text.Safe(args[0]), store.FileName)
			fmt.Fprintf(cmd.OutOrStdout(), "Notices need the server's key too: keep a copy of %s, apart from the backups.\n", server.KeyFileName)
			return nil
		},
	}
}

// defaultDataFolder is where the system has programs keep their data.
func defaultDataFolder() string {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		if dir, err := os.UserConfigDir(); err == nil {
			return filepath.Join(dir, "sortie")
		}
	} else if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "sortie")
	} else if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".local", "share", "sortie")
	}
	return "sortie-data"
}

func (f *serveFlags) run(cmd *cobra.Command) (err error) {
	if err := f.complete(cmd.ErrOrStderr()); err != nil {
		return err
	}
	if f.config.Programs, err = f.bots.programs(); err != nil {
		return err
	}
	listener, err := listen(f.addr, defaultPort)
	if err != nil {
		return err
	}
	defer listener.Close()
	at := listener.Addr().(*net.TCPAddr)
	f.contained = inContainer(os.DirFS("/"), os.Getenv)
	f.config.Loopback, f.config.Address = at.IP.IsLoopback(), f.addressForOthers(at)
	s, err := server.Open(f.config)
	if errors.Is(err, store.ErrInUse) {
		return fmt.Errorf("%w; open the address that it printed (usually http://127.0.0.1:%d/), stop it, or give this one another folder with --data", err, defaultPort)
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	f.greet(cmd.OutOrStdout(), at)
	go tryPrograms(cmd.Context(), f.config.Programs, f.config.Log)
	if err := s.Serve(cmd.Context(), listener); err != nil {
		return err
	}
	f.config.Log.Info("stopped; every game is saved")
	return nil
}

// complete checks the flags and finishes the config.
func (f *serveFlags) complete(log io.Writer) (err error) {
	const most = 1_000_000_000
	for _, flag := range []struct {
		name         string
		value, least int
	}{{"--rate", f.config.Rate, 0}, {"--max-games", f.config.MaxGames, 1}, {"--max-streams", f.config.MaxStreams, 1}, {"--max-megabytes", f.maxMegabytes, 0}} {
		if _, err := text.Whole(flag.name, strconv.Itoa(flag.value), flag.least, most); err != nil {
			return err
		}
	}
	if f.config.Data == "" {
		return errors.New("--data needs the name of a folder")
	}
	f.config.MaxBytes = int64(f.maxMegabytes) << 20
	const century = 36500
	if _, err := text.Whole("--expire-days", strconv.Itoa(f.expireDays), 0, century); err != nil {
		return err
	}
	f.config.Expiry = time.Duration(f.expireDays) * 24 * time.Hour
	if f.publicURL != "" {
		if f.config.PublicURL, err = cmdline.ReadPublicURL(f.publicURL); err != nil {
			return err
		}
	}
	if err := f.notices.apply(&f.config, os.Getenv); err != nil {
		return err
	}
	options := &slog.HandlerOptions{}
	if f.logAll {
		options.Level = slog.LevelDebug
	}
	f.config.Log = slog.New(slog.NewTextHandler(log, options))
	if f.logJSON {
		f.config.Log = slog.New(slog.NewJSONHandler(log, options))
	}
	return nil
}
