package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/hopnet/internal/serve"
	"example.com/hopnet/internal/workspace"
)

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve [SOURCE...]", Short: "Give each SSH visitor a workbench",
		Long: "Serve gives each SSH connection a workbench of its own, on these patterns. Visitors\n" +
			"reach no file, shell or other port. They can add tour or demo to their command.",
		Example: `  hopnet serve
  hopnet serve digits/ --listen :23234 --authorized-keys class.pub`,
	}
	config, flags := serve.Defaults(), cmd.Flags()
	flags.StringVar(&config.Listen, "listen", config.Listen, "the `address` to listen on; beyond loopback it needs one of the next two")
	flags.StringVar(&config.AuthorizedKeys, "authorized-keys", "", "admit only the public keys in this `file`")
	flags.BoolVar(&config.Public, "public", false, "admit anyone who can reach the address")
	flags.StringVar(&config.HostKey, "host-key", "", "the server's private key `file`, made if missing (default in your config folder)")
	flags.IntVar(&config.Connections, "max-connections", config.Connections, "the most visitors at once")
	flags.IntVar(&config.Visitor.Nodes, "max-nodes", config.Visitor.Nodes, "the most nodes that a visitor can train")
	flags.IntVar(&config.Visitor.Patterns, "max-patterns", config.Visitor.Patterns, "the most patterns that a visitor can train")
	flags.IntVar(&config.Visitor.Sweeps, "max-history", config.Visitor.Sweeps, "the most sweeps in a visitor's run")
	flags.Float64Var(&config.Visitor.Experiment, "max-experiment", config.Visitor.Experiment, "the most nodes times patterns times runs in an experiment")
	flags.IntVar(&config.Jobs, "max-jobs", config.Jobs, "the most experiments at once, and the most slow trainings, over all visitors")
	flags.StringVar(&config.Window, "max-window", config.Window, "the largest `WxH` that is drawn")
	flags.DurationVar(&config.Handshake, "handshake-timeout", config.Handshake, "the time to log in, and that a client may stall")
	flags.DurationVar(&config.Visitor.Idle, "idle-timeout", config.Visitor.Idle, "the time without a key that ends a visit")
	cmd.MarkFlagsMutuallyExclusive("public", "authorized-keys")
	s := newSource(cmd)
	s.addCueFlags(cmd)
	cmd.RunE = run(func(ctx context.Context, args []string) error { return runServe(ctx, s, config, args) })
	return cmd
}

func runServe(ctx context.Context, s *source, config serve.Config, args []string) (err error) {
	if err := config.Check(); errors.Is(err, serve.ErrOpen) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	if config.HostKey == "" {
		dir, err := workspace.ConfigDir()
		if err != nil {
			return fmt.Errorf("%w; pass --host-key", err)
		}
		config.HostKey = filepath.Join(dir, "host_key")
	}
	if config.Workspace, err = s.open(args); err != nil {
		return err
	}
	if config.Network, err = s.train(ctx, config.Workspace); err != nil {
		return err
	}
	if config.Network, err = config.Network.Examined(ctx, nil); err != nil {
		return err
	}
	config.ASCII, config.Log = s.ascii, slog.New(slog.NewTextHandler(os.Stderr, nil))
	server, err := serve.Listen(config)
	if err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	fmt.Printf("Visitors connect with:  %s\nThe host key is:        %s\nCtrl+C stops the server.\n", server.Command(), server.Fingerprint())
	return server.Serve(ctx)
}
