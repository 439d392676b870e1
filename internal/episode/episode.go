// Package episode reads and writes Kaggle's Halite episode files.
package episode

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/agon/agon/internal/limits"
	"github.com/agon/agon/internal/record"
)

// Is reports whether data, already unzipped, is meant as an episode.
func Is(data []byte) bool { return bytes.Contains(data, []byte(`"steps"`)) }

// Parse reads an episode as a record, and fails where a step does not follow
// from the one before.
func Parse(context.Context, []byte, limits.Limits) (*record.Record, error) {
	return nil, errors.ErrUnsupported
}

// Write writes a Halite match as an episode.
func Write(io.Writer, *record.Replay) error { return errors.ErrUnsupported }
