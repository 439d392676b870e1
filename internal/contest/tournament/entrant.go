package tournament

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agon/agon/internal/match/bundle"
	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
)

// An Entrant is a seat that keeps its name and its folder for a whole tournament.
type Entrant struct {
	seats.Spec
	// OwnDir says that all of Dir belongs to this entrant.
	OwnDir bool `json:"own_dir,omitempty"`
	// Files has a digest of each of its files as the tournament began.
	Files map[string]string `json:"files,omitempty"`
}

// Enter makes an entrant of a seat. lineupFolder is that of the lineup file.
func Enter(spec seats.Spec, lineupFolder string) (entrant Entrant, err error) {
	entrant.Spec, entrant.Named = spec, true
	if spec.RunsProgram() {
		entrant.OwnDir = spec.Dir != "" && filepath.Clean(spec.Dir) != filepath.Clean(lineupFolder)
		// A resume may be started from any folder.
		entrant.Dir, err = filepath.Abs(spec.Dir)
	}
	return entrant, err
}

// Networked reports whether the entrant runs elsewhere and is reached over the
// network. It may serve only one match at a time.
func (e Entrant) Networked() bool { return e.Kind != seats.Builtin && !e.RunsProgram() }

// Bundle finds the files of an entrant that runs a program.
func (e Entrant) Bundle(bounds limits.Input) *bundle.Bundle {
	return bundle.Find(e.Spec, e.OwnDir, bounds)
}

// Fingerprint notes what each entrant's files hold now, for Changes to compare with.
func (d *Definition) Fingerprint(bounds limits.Input) {
	for i, entrant := range d.Entrants {
		if entrant.RunsProgram() {
			d.Entrants[i].Files = entrant.Bundle(bounds).Digests()
		}
	}
}

// Changes says, a sentence each, which entrants' files differ from their
// fingerprint. A new file is no change, since bots write files of their own.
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
