package tournament

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agon/agon/internal/match"
	"github.com/agon/agon/internal/match/bundle"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
)

// An Entrant is a seat that keeps its name and its folder for a whole tournament.
type Entrant struct {
	seats.Spec
	// Files has a digest of each of its files as the tournament began.
	Files map[string]string `json:"files,omitempty"`
}

// Bundle finds the files of an entrant that runs a program.
func (e Entrant) Bundle(bounds limits.Input) *bundle.Bundle {
	return bundle.Find(e.Spec, bounds)
}

// Changes says, a sentence each, which entrants' files differ from those that
// they began with. A new file is no change, since bots write files of their own.
func (d *Definition) Changes(bounds limits.Input) (changes []string) {
	const mostNamed = 3
	for _, entrant := range d.Entrants {
		if !entrant.RunsProgram() {
			continue
		}
		files := entrant.Files
		if len(files) == 0 { // it was missing, so whatever it has now is new
			files = entrant.Bundle(bounds).Digests()
		}
		var changed []string
		for _, path := range slices.Sorted(maps.Keys(files)) {
			if bundle.Digest(path) != entrant.Files[path] {
				changed = append(changed, text.Line(strings.TrimPrefix(path, entrant.Dir+string(filepath.Separator))))
			}
		}
		if len(changed) > mostNamed {
			changed = append(changed[:mostNamed], fmt.Sprintf("and %d more", len(changed)-mostNamed))
		}
		if len(changed) > 0 {
			changes = append(changes, fmt.Sprintf("%s has changed since the tournament began: %s", entrant.Name, strings.Join(changed, ", ")))
		}
	}
	return changes
}

// SameSeat reports whether two entrants are written alike, whatever their names,
// folders and files.
func (e Entrant) SameSeat(other seats.Spec) bool {
	essence := func(s seats.Spec) string {
		// As JSON, parameters from the store equal those freshly read.
		encoded, _ := json.Marshal(seats.Spec{Kind: s.Kind, Target: s.Target, Params: s.Params, Env: s.Env, Memory: s.Memory})
		var plain any
		_ = json.Unmarshal(encoded, &plain)
		return fmt.Sprint(plain)
	}
	return essence(e.Spec) == essence(other)
}

// identify says who each entrant is, by its files as they are now, and gives each gnd
// entrant a port of its own, as any client can take such a seat.
func (s *Setting) identify(bounds limits.Input) error {
	plan, ports := seats.Plan{Game: s.Rulebook}, 0
	for _, e := range s.Entrants {
		switch {
		case !s.Identified && (e.Kind != seats.Builtin || e.Name != e.Label()):
			e.Identity = seats.ByName
		case len(e.Files) > 0:
			now := map[string]string{}
			for path := range e.Files {
				now[path] = bundle.Digest(path)
			}
			e.Identity = e.Bundle(bounds).Identity(now)
		}
		if e.Kind == seats.GND {
			e.PortOffset, ports = ports, ports+1
		}
		plan.Seats = append(plan.Seats, e.Spec)
	}
	plan, err := match.Identify(plan, bounds)
	s.Entrants = slices.Clone(s.Entrants)
	for i, spec := range plan.Seats {
		s.Entrants[i].Spec = spec
	}
	return err
}
