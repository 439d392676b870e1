package seats

import (
	"github.com/agon/agon/internal/programs/kaggle"
	"github.com/agon/agon/internal/programs/process"
	"github.com/agon/agon/players"
)

func openKaggle(o *Opener, spec Spec) (players.Player, error) {
	return kaggle.NewPlayer(kaggle.Config{Path: spec.Path(), Python: o.Python, Process: spec.confine(process.Command{}), Limits: o.Limits}), nil
}
