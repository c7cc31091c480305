package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/serve"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/terminal"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/model"
)

// A serveFunc runs a server until it is told to stop.
type serveFunc func(ctx context.Context, s *source, config serve.Config) error

func newServe(start serveFunc) *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve [SOURCE...]", Short: "Give each SSH visitor a workbench",
		Long: "Serve gives each SSH connection a workbench of its own, on these patterns. Visitors'\n" +
			"work is kept under their keys, and they fetch what they save with scp. They reach no\n" +
			"other file, shell or port. They can add follow, afresh, tour or demo to their command.",
		Example: `  hopnet serve
  hopnet serve digits/ --listen :23234 --authorized-keys class.pub
  hopnet serve --present --tour lecture/ --listen :23234 --public`,
	}
	config := serve.Defaults()
	addServerFlags(cmd, &config)
	tour := cmd.Flags().String("tour", "", "give the saved workspaces in this `folder` as the tour, and begin with it")
	present := cmd.Flags().Bool("present", false,
		"work in this terminal, where visitors can follow; quitting stops the server")
	s := newSource(cmd)
	s.addCueFlags(cmd)
	cmd.RunE = run(func(ctx context.Context, args []string) error {
		if err := s.prepareServer(ctx, &config, args, *tour); err != nil {
			return err
		}
		if *present {
			config.Presentation = model.NewPresentation()
		}
		return start(ctx, s, config)
	})
	return cmd
}

func addServerFlags(cmd *cobra.Command, config *serve.Config) {
	flags := cmd.Flags()
	flags.StringVar(&config.Listen, "listen", config.Listen,
		"the `address` to listen on; beyond loopback it needs one of the next two")
	flags.StringVar(&config.AuthorizedKeys, "authorized-keys", "", "admit only the public keys in this `file`")
	flags.BoolVar(&config.Public, "public", false, "admit anyone who can reach the address")
	flags.StringVar(&config.HostKey, "host-key", "",
		"the server's private key `file`, made if missing (default in your config folder)")
	flags.StringVar(&config.Keep, "keep", "", "the `folder` for visitors' work (default in your config folder)")
	cmd.MarkFlagsMutuallyExclusive("public", "authorized-keys")

	visitor := &config.Visitor
	flags.IntVar(&config.Connections, "max-connections", config.Connections, "the most visitors at once")
	flags.IntVar(&visitor.Nodes, "max-nodes", visitor.Nodes, "the most nodes that a visitor can train")
	flags.IntVar(&visitor.Patterns, "max-patterns", visitor.Patterns, "the most patterns that a visitor can train")
	flags.IntVar(&visitor.Sweeps, "max-history", visitor.Sweeps, "the most sweeps in a visitor's run")
	flags.Float64Var(&visitor.Experiment, "max-experiment", visitor.Experiment,
		"the most nodes times patterns times runs in an experiment")
	flags.IntVar(&config.Jobs, "max-jobs", config.Jobs,
		"the most experiments at once, and the most slow trainings, over all visitors")
	flags.StringVar(&config.Window, "max-window", config.Window, "the largest `WxH` that is drawn")
	shelves := &config.Shelves
	flags.IntVar(&shelves.Megabytes, "max-shelf", shelves.Megabytes, "the most `MB` kept for a key")
	flags.IntVar(&shelves.Files, "max-files", shelves.Files, "the most files kept for a key")
	flags.IntVar(&shelves.TotalMegabytes, "max-kept", shelves.TotalMegabytes, "the most `MB` kept for all keys")
	flags.IntVar(&shelves.Days, "max-days", shelves.Days, "the days for which a file is kept after it was written")
	flags.DurationVar(&config.Handshake, "handshake-timeout", config.Handshake,
		"the time to log in, and that a client may stall")
	flags.DurationVar(&visitor.Idle, "idle-timeout", visitor.Idle, "the time without a key that ends a visit")
}

// prepareServer completes a configuration with what visitors start from.
func (s *source) prepareServer(ctx context.Context, config *serve.Config, args []string, tour string) error {
	err := config.Check()
	if err != nil {
		return usageError{err}
	}
	if err := useConfigFolder(config); err != nil {
		return err
	}
	config.ASCII = s.ascii
	ws, err := s.open(args)
	if err != nil {
		return err
	}
	if s.Given.Has(settings.MaxSweeps) && ws.Settings.MaxSweeps > config.Visitor.Sweeps {
		notify(fmt.Sprintf("--max-sweeps is held to %d; raise --max-history too", config.Visitor.Sweeps))
	}
	var scenes []workspace.Workspace
	if tour != "" {
		scenes, err = workspace.OpenScenes(ctx, []string{tour})
		if err != nil {
			return fmt.Errorf("--tour: %w", err)
		}
	}
	return config.Offer(ws, scenes, func(ws workspace.Workspace) (*network.Network, error) {
		n, err := s.train(ctx, ws)
		if err != nil {
			return nil, err
		}
		return s.examine(ctx, n)
	})
}

// useConfigFolder fills in the paths that were not given. A server that has its key can do without the folder.
func useConfigFolder(config *serve.Config) error {
	dir, err := workspace.ConfigDir()
	if err != nil && config.HostKey == "" {
		return fmt.Errorf("%w; pass --host-key", err)
	}
	config.HostKey = cmp.Or(config.HostKey, filepath.Join(dir, "host_key"))
	if config.Keep != "" {
		return nil
	}
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		notify(fmt.Sprintf("visitors' work will not be kept: %v; pass --keep", err))
		return nil
	}
	config.Keep = filepath.Join(dir, "visitors")
	return nil
}

// limitMemory has the collector work harder as a full server nears what its visitors can need. By default it would
// let garbage double that.
func limitMemory(config serve.Config) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	var served runtime.MemStats
	runtime.ReadMemStats(&served)
	debug.SetMemoryLimit(int64(min(float64(served.Sys)+config.VisitorBytes(), 1<<62)))
}

func listenAndServe(ctx context.Context, s *source, config serve.Config) error {
	isPresenting := config.Presentation != nil
	if isPresenting && !s.hasTerminal() {
		return usageError{errors.New("--present needs a terminal to work in")}
	}
	config.Log = slog.New(slog.NewTextHandler(os.Stderr, nil))
	if isPresenting && terminal.IsTerminal(os.Stderr) { // The log would write over the workbench.
		config.Log = slog.New(slog.DiscardHandler)
	}
	server, err := serve.Listen(config)
	if err != nil {
		return err
	}
	limitMemory(config)
	ctx, stop := untilSignal(ctx)
	defer stop()
	fmt.Printf("Visitors connect with:  %s\nThe host key is:        %s\nCtrl+C stops the server.\n",
		server.Command(), server.Fingerprint())
	if !isPresenting {
		return server.Serve(ctx)
	}
	served := make(chan error)
	go func() { served <- server.Serve(ctx) }()
	err = showWorkbench(ctx, s, server.Presenter())
	stop()
	defer fmt.Println("The server has stopped.")
	return errors.Join(err, <-served)
}
