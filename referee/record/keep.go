package record

import (
	"errors"

	"github.com/agon/agon/referee"
)

// Files says where a match leaves its record and its bots' logs; "" for nowhere.
type Files struct {
	Record, Logs string
}

// Keep makes a match write the files. Call finish once it has run, or with nil
// if it never will.
func (f Files) Keep(config *referee.Config) (finish func(*referee.Match) error, err error) {
	var (
		file *File
		logs *logKeeper
	)
	if f.Logs != "" {
		if logs, err = saveLogs(config, f.Logs); err != nil {
			return nil, err
		}
	}
	if f.Record != "" {
		if file, err = Create(f.Record); err != nil {
			return nil, err
		}
		config.Observers = append(config.Observers, file)
	}
	return func(match *referee.Match) (err error) {
		if file != nil {
			err = file.Close()
		}
		if logs != nil && match != nil {
			err = errors.Join(err, logs.close(match))
		}
		return err
	}, nil
}
