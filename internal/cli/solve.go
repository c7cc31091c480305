package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/problem"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/model"
)

type solveCommand struct {
	*source
	resultFlags
	show showFunc
}

func newSolve(show showFunc) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve queens [N] | rooks [N] | sudoku [FILE] | salesman [N|FILE] | WORKSPACE",
		Short: "Cool a net until it solves a puzzle",
		Long: `Solve makes a net whose deepest valleys are a puzzle's answers, and cools it. On a
terminal it opens the workbench; otherwise it prints the result. The temperatures and
the sweeps come from the puzzle, unless they are given.

A sudoku is 81 digits, with 0 or . for a blank. Cities are a TSPLIB file, a table of x
and y, or a square table of distances. A FILE of - is standard input.`,
		Example: `  hopnet solve queens 12
  hopnet solve sudoku --json
  hopnet solve salesman 15 --seed 3 --plot tour.pdf`,
		Args: cobra.MaximumNArgs(2),
	}
	for _, kind := range puzzle.Kinds() {
		cmd.ValidArgs = append(cmd.ValidArgs, string(kind))
	}
	c := &solveCommand{source: &source{flags: cmd.Flags()}, show: show}
	c.Given, c.flags.SortFlags = settings.Values{}, false
	c.addPlotFlag(cmd, "the answer, the energy and the temperature")
	addForceFlag(cmd, &c.force)
	addJSONFlag(cmd, &c.asJSON)
	own := []*settings.Setting{settings.Anneal, settings.MaxSweeps, settings.Threshold, settings.Update}
	others := []*settings.Setting{
		settings.Order, settings.Clamp, settings.Temperature, settings.Thresholds, settings.Degrade, settings.Seed,
	}
	addSettingFlags(cmd, c.Given, slices.Concat(own, others)...)
	for _, setting := range own {
		c.flags.Lookup(setting.Name).DefValue = "from the puzzle"
	}
	for setting, usage := range map[*settings.Setting]string{
		settings.MaxSweeps: "the `number` of sweeps over which it cools",
		settings.Threshold: "the input that turns a node on, as a `number`",
		settings.Update:    "the order of visits, by `name`: sequential, shuffled, random or sync",
		settings.Clamp:     "hold the nodes that are known at the start, as a sudoku's givens are",
	} {
		c.flags.Lookup(setting.Name).Usage = usage
	}
	addASCIIFlag(cmd, &c.ascii)
	cmd.RunE = run(c.run)
	return cmd
}

func (c *solveCommand) run(ctx context.Context, args []string) error {
	if err := c.checkPlot(); err != nil {
		return err
	}
	ws, err := c.openPuzzle(ctx, args)
	if err != nil {
		return err
	}
	n, err := c.train(ctx, ws)
	if err != nil {
		return err
	}
	run, err := n.Start(ws, false)
	if err != nil {
		return err
	}
	err = c.writePlot(ctx, func(w io.Writer, format string) error { return figure.Puzzle(ctx, w, format, n, ws, run) })
	if err != nil {
		return err
	}
	if c.hasTerminal() && !c.asJSON {
		return c.show(ctx, c.source, model.Config{Config: session.Config{Workspace: ws}})
	}
	if err := run.Finish(ctx); err != nil {
		return err
	}
	ending := n.Judge(ws, run)
	if c.asJSON {
		notify(report.Advice(n, ending))
		return printJSON(describeSolution(n, run, ending))
	}
	return printText(c.printer().Solution(n, run, ending))
}

// openPuzzle takes a puzzle's name with any argument, or else a saved puzzle.
func (c *solveCommand) openPuzzle(ctx context.Context, args []string) (workspace.Workspace, error) {
	if len(args) == 1 && strings.HasSuffix(args[0], ".hopnet") {
		ws, err := c.open(args)
		if err == nil && ws.Puzzle == nil {
			err = fmt.Errorf("%s holds no puzzle; run it with hopnet recall", args[0])
		}
		return ws, err
	}
	if len(args) == 0 || !slices.Contains(puzzle.Kinds(), puzzle.Kind(args[0])) {
		return workspace.Workspace{}, usageError{errors.New("name a puzzle: queens, rooks, sudoku or salesman")}
	}
	if err := c.readFlags(); err != nil {
		return workspace.Workspace{}, usageError{err}
	}
	c.Sources = args[1:]
	given, _ := c.Given.Apply(settings.Defaults()) // The flags have been read.
	read, err := problem.Request{
		Kind: puzzle.Kind(args[0]), Argument: strings.Join(c.Sources, ""), Seed: given.Seed, OpenFile: openOrStdin,
	}.Open(ctx)
	if errors.Is(err, problem.ErrNoSize) {
		err = usageError{err}
	}
	if err != nil {
		return workspace.Workspace{}, err
	}
	return workspace.OfPuzzle(read, c.Given)
}

func openOrStdin(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(path)
}

// A solutionJSON has null for the fields of other kinds of answer, and for all if it is not solved.
type solutionJSON struct {
	Puzzle  puzzle.Kind   `json:"puzzle"`
	Solved  bool          `json:"solved"`
	Sweeps  int           `json:"sweeps"`
	Energy  float64       `json:"energy"`
	Columns []int         `json:"columns"`
	Rows    []string      `json:"rows"`
	Tour    []int         `json:"tour"`
	Length  *float64      `json:"length"`
	Cities  []puzzle.City `json:"cities"`
}

func describeSolution(n *network.Network, run engine.Run, ending network.Ending) solutionJSON {
	described := solutionJSON{
		Puzzle: n.Puzzle.Problem().Kind, Solved: ending.Succeeded(), Sweeps: ending.Sweeps,
		Energy: report.RoundEnergy(run.Energy()), Cities: n.Puzzle.Problem().Cities,
	}
	if !described.Solved {
		return described
	}
	answer := ending.Answer
	described.Energy = report.RoundEnergy(answer.Energy)
	switch p := n.Puzzle.(type) {
	case *puzzle.Board:
		described.Columns = fromOne(p.Columns(answer.State))
	case *puzzle.Grid:
		cells := p.Digits(answer.State)
		for row := range slices.Chunk(cells[:], 9) {
			described.Rows = append(described.Rows, strings.Join(row, ""))
		}
	case *puzzle.Tour:
		described.Tour, described.Length = fromOne(p.Order(answer.State)), &answer.Cost
	}
	return described
}

func fromOne(indices []int) []int {
	for i := range indices {
		indices[i]++
	}
	return indices
}
