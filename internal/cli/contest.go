package cli

import (
	"cmp"
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/agon/agon/internal/contest/tournament"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/net/tcp"
	"github.com/agon/agon/referee/record"
)

func (a *app) addContest(root *cobra.Command) {
	root.AddCommand(a.tournamentCommand(), a.compareCommand(), a.ratingsCommand(), a.workerCommand())
}

// coreFlags say how much of this machine matches may take.
type coreFlags struct{ jobs, cores int }

func addCoreFlags(flags *pflag.FlagSet) *coreFlags {
	c := new(coreFlags)
	flags.IntVar(&c.jobs, "jobs", 0, "play at most `N` matches at a time (default: as many as the cores allow)")
	flags.IntVar(&c.cores, "cores", 0, "share `N` cores among the bots that think (default: the machine's)")
	markSettings(flags, "jobs", "cores")
	return c
}

func (c *coreFlags) local(opener *seats.Opener, folders record.Files) (tournament.LocalConfig, error) {
	if min(c.jobs, c.cores) < 0 || max(c.jobs, c.cores) > maxJobs {
		return tournament.LocalConfig{}, badInputf("--jobs and --cores must be from 1 to %d", maxJobs)
	}
	return tournament.LocalConfig{Opener: opener, Jobs: c.jobs, Cores: c.cores, Folders: folders}, nil
}

// localArena readies this machine for a setting's matches. The caller calls done.
func (a *app) localArena(m *matchFlags, c *coreFlags, setting *tournament.Setting, mustStart bool, notify func(string)) (local *tournament.Local, done func(), err error) {
	var openers []*seats.Opener
	open := func() *seats.Opener {
		opener := a.opener(m)
		opener.Unattended, opener.Notify, opener.Python = true, notify, cmp.Or(m.python, setting.Python)
		openers = append(openers, opener)
		return opener
	}
	config, err := c.local(open(), record.Files{Record: m.record, Logs: m.logs})
	config.MustStart, config.OwnOpeners = mustStart, map[int]*seats.Opener{}
	// Any client can take a gnd seat, so only its port says which entrant it is.
	for i, entrant := range setting.Entrants {
		if entrant.Kind == seats.GND && err == nil {
			own := open()
			own.GND, err = portAfter(cmp.Or(m.gnd, seats.GNDPort), len(config.OwnOpeners))
			config.OwnOpeners[i] = own
		}
	}
	return tournament.NewLocal(setting, config), func() {
		for _, opener := range openers {
			_ = opener.Close() // the results stand
		}
	}, err
}

// portAfter counts an address's port up, unless it is 0 for any.
func portAfter(written string, steps int) (string, error) {
	address, err := tcp.ListenAddress(written)
	if err != nil {
		return "", badInputf("--gnd: %w", err)
	}
	host, digits, _ := net.SplitHostPort(address) // ListenAddress wrote it
	if port, _ := strconv.Atoi(digits); port != 0 {
		address = net.JoinHostPort(host, strconv.Itoa(port+steps))
	}
	return address, nil
}

// explainJobs says so when fewer matches run at a time than were asked for.
func (c *coreFlags) explainJobs(local *tournament.Local, notify func(string)) {
	if local.Jobs() < c.jobs {
		notify(fmt.Sprintf("Playing %d at a time, not %d: more would leave bots thinking without a core. --cores says how many there are.", local.Jobs(), c.jobs))
	}
}

// define gives the part of a definition that a plan settles.
func (a *app) define(plan seats.Plan, m *matchFlags) (tournament.Definition, error) {
	d := tournament.Definition{Game: plan.Game.Name, RulesVersion: plan.Game.Version, Options: plan.Options, Time: plan.Time, Build: version()}
	d.Seed = m.seed()
	for _, spec := range plan.Seats {
		entrant, err := tournament.Enter(spec, a.roster.File.Folder())
		if err != nil {
			return d, err
		}
		d.Entrants = append(d.Entrants, entrant)
	}
	return d, nil
}
