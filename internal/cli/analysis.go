package cli

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/players/solve"
	"github.com/agon/agon/rules/hex"
)

const maxAnalysisThreads = 256

// analysisFlags are shared by solve and perft.
type analysisFlags struct {
	settings []string
	moves    string
	threads  int
	asJSON   bool
}

func (a *app) addAnalysisFlags(command *cobra.Command) *analysisFlags {
	f, flags := new(analysisFlags), command.Flags()
	flags.StringArrayVar(&f.settings, "set", nil, "set a game option, as `KEY=VALUE`, such as size=5")
	flags.StringVar(&f.moves, "moves", "", "start after these `MOVES`, such as '3,0 2,0' or '-2,0>-1,0'")
	flags.IntVar(&f.threads, "threads", 0, "use `N` cores (default: all)")
	flags.BoolVar(&f.asJSON, "json", false, "print the answer as JSON")
	command.Args, command.ValidArgs, command.GroupID = takes(1, 1), a.solvable(), groupStudy
	return f
}

// position checks the flags and gives the position that they describe.
func (a *app) position(f *analysisFlags, name string) (solve.Position, error) {
	if f.threads < 0 || f.threads > maxAnalysisThreads {
		return solve.Position{}, fmt.Errorf("--threads must be from 1 to %d", maxAnalysisThreads)
	}
	if f.threads == 0 {
		f.threads = runtime.GOMAXPROCS(0)
	}
	game, err := a.games.Find(name)
	if err != nil {
		return solve.Position{}, text.Unknown("game", name, a.solvable())
	}
	if game.Solver == 0 {
		return solve.Position{}, fmt.Errorf("%s cannot be searched; choose %s", game.Name, strings.Join(a.solvable(), " or "))
	}
	given, err := seats.Assignments(game.Options, f.settings)
	if err != nil {
		return solve.Position{}, err
	}
	options, err := a.limits.Resolver().Resolve(game.Options, given)
	if err != nil {
		return solve.Position{}, err
	}
	moves, err := hex.ParseMoves(f.moves)
	if err != nil {
		return solve.Position{}, fmt.Errorf("--moves: %w", err)
	}
	position, err := game.Solver.After(game.Game, options, moves)
	if err != nil {
		return solve.Position{}, fmt.Errorf("--moves: %w", err)
	}
	return position, nil
}

func (a *app) perftCommand() *cobra.Command {
	var (
		f     *analysisFlags
		depth int
		split bool
	)
	command := &cobra.Command{
		Use:   "perft GAME --depth N",
		Short: "Count the lines of play in Gopher or Dodo",
		Long:  "Count the lines of play of exactly N moves, to check a move generator against.",
		Example: `  agon perft gopher --depth 6
  agon perft dodo --set size=5 --depth 4 --split`,
		RunE: func(command *cobra.Command, args []string) error {
			position, err := a.position(f, args[0])
			if err != nil {
				return badInput(err)
			}
			if !command.Flags().Changed("depth") || depth < 0 {
				return badInputf("give the number of moves, 0 or more, as in: agon perft %s --depth 4", args[0])
			}
			report := perftReport{Depth: depth}
			if report.Nodes, report.Split, err = solve.Perft(command.Context(), position, depth, f.threads); err != nil {
				return err
			}
			if !split {
				report.Split = nil
			}
			return a.printPerft(report, f.asJSON)
		},
	}
	f = a.addAnalysisFlags(command)
	command.Flags().IntVar(&depth, "depth", 0, "count lines of `N` moves")
	command.Flags().BoolVar(&split, "split", false, "also count by first move")
	return command
}

type perftReport struct {
	Depth int           `json:"depth"`
	Nodes int64         `json:"nodes"`
	Split []solve.Count `json:"split,omitempty"`
}

func (a *app) printPerft(report perftReport, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(a.stdout).Encode(report)
	}
	if report.Split == nil {
		_, err := fmt.Fprintln(a.stdout, report.Nodes)
		return err
	}
	table := text.NewTable("move", ">lines")
	for _, count := range report.Split {
		table.Add(count.Move.String(), strconv.FormatInt(count.Nodes, 10))
	}
	table.Add("all", strconv.FormatInt(report.Nodes, 10))
	return table.Print(a.stdout)
}

func (a *app) solvable() []string {
	return a.games.With(func(game catalog.Game) bool { return game.Solver != 0 }).Names()
}
