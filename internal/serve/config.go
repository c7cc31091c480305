// Package serve gives each SSH visitor a workbench and a shelf of files, and nothing else of the server.
package serve

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"runtime"
	"time"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/shelf"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/model"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// Config describes a server. Start from [Defaults].
type Config struct {
	Listen string
	// HostKey and AuthorizedKeys are paths. Public admits anyone from anywhere.
	HostKey, AuthorizedKeys string
	Public                  bool

	// Workspace is what each visitor starts from, and Scenes, if there are any, are their tour.
	// [Config.Offer] sets them.
	Workspace workspace.Workspace
	Scenes    []workspace.Workspace
	shared    *session.Shared
	// Presentation, if not nil, is what visitors can follow.
	Presentation *model.Presentation
	// Keep is the folder of the visitors' shelves, or "" if nothing is kept.
	Keep    string
	Shelves shelf.Limits
	ASCII   bool

	Connections, Jobs int
	// Window is the largest WxH that is drawn.
	Window string
	// Handshake is how long a connection may go without a session, and a write may stall.
	Handshake time.Duration
	Visitor   session.Limits
	Log       *slog.Logger
}

// Defaults returns a server for this machine only, with limits that suit a class.
func Defaults() Config {
	return Config{
		Listen:      "127.0.0.1:23234",
		Connections: 64,
		Jobs:        max(runtime.GOMAXPROCS(0)/2, 1),
		Window:      "300x100",
		Handshake:   30 * time.Second,
		Visitor:     session.Limits{Nodes: 1024, Patterns: 128, Sweeps: 100, Experiment: 1e9, Idle: 30 * time.Minute},
		Shelves:     shelf.Limits{Megabytes: 20, Files: 100, TotalMegabytes: 2000, Days: 120},
	}
}

// Offer sets what visitors start from. It has each network trained and examined once for them all.
func (c *Config) Offer(ws workspace.Workspace, scenes []workspace.Workspace, train session.Trainer) (err error) {
	all := append([]workspace.Workspace{ws}, scenes...)
	c.shared, err = session.NewShared(c.Jobs, all, train)
	c.Workspace, c.Scenes = all[0], all[1:]
	return err
}

// VisitorBytes is about the most memory that a full server's visitors need between them.
func (c Config) VisitorBytes() float64 {
	const (
		screenAndRun = 4 << 20
		// A visitor may hold two matrices of 32-bit weights, intact and cut, or runs on a larger net that is served.
		bytesPerWeight     = 8
		bytesPerServedNode = 128
	)
	nodes := float64(c.Visitor.Nodes)
	ownOrServed := max(bytesPerWeight*nodes*nodes, bytesPerServedNode*float64(c.Workspace.Set.Shape.Nodes()))
	return float64(c.Connections) * (screenAndRun + ownOrServed)
}

// ErrOpen is the refusal to admit everyone on a network without being told to.
var ErrOpen = errors.New(
	"other machines can reach that address; pass --authorized-keys FILE, or --public to admit anyone")

// Check reports what is wrong with the address or the limits.
func (c Config) Check() error {
	host, _, err := net.SplitHostPort(c.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %q is not an address; write HOST:PORT, as in 127.0.0.1:23234", c.Listen)
	}
	isLoopback := host == "localhost" || net.ParseIP(host).IsLoopback()
	accessIsChosen := c.Public || c.AuthorizedKeys != ""
	if !isLoopback && !accessIsChosen {
		return fmt.Errorf("--listen %s: %w", c.Listen, ErrOpen)
	}
	window, err := patterns.ParseShape(c.Window)
	if err != nil || window.Width < view.MinWidth || window.Height < view.MinHeight {
		return fmt.Errorf("--max-window: write a size from %dx%d to 512x512", view.MinWidth, view.MinHeight)
	}
	v := c.Visitor
	limitsArePositive := min(c.Connections, c.Jobs, v.Nodes, v.Patterns, v.Sweeps) > 0 && v.Experiment > 0
	shelves := c.Shelves
	shelvesHaveRoom := min(shelves.Megabytes, shelves.Files, shelves.TotalMegabytes, shelves.Days) > 0
	if !limitsArePositive || !shelvesHaveRoom || min(c.Handshake, v.Idle) <= 0 {
		return errors.New("each --max limit and timeout must be above 0")
	}
	return nil
}
