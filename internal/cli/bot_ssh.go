package cli

import (
	"context"
	"errors"
	"io"
)

// joinSSH takes a seat at ssh://HOST/TABLE, and gives the stream that speaks agon/1.
func (a *app) joinSSH(context.Context, string) (io.ReadWriteCloser, error) {
	return nil, errors.ErrUnsupported
}
