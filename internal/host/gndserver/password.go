package gndserver

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/sync/semaphore"

	"github.com/agon/agon/internal/net/gnd"
	"github.com/agon/agon/internal/store"
)

// passwords holds each group to the password that it first came with.
type passwords struct {
	store *store.Store
	// hashing takes one core at most, so that a rush does not slow the matches.
	hashing *semaphore.Weighted
}

func newPasswords(s *store.Store) passwords { return passwords{s, semaphore.NewWeighted(1)} }

func storedGroup(group gnd.Group) store.Group {
	return store.Group{ID: strconv.FormatInt(group.ID, 10), Members: group.Members}
}

func (d passwords) admit(ctx context.Context, group gnd.Group, password string) error {
	if err := d.hashing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer d.hashing.Release(1)
	// bcrypt takes only 72 bytes, so it is given a digest of the whole.
	digest := sha256.Sum256([]byte(password))
	secret := hex.AppendEncode(nil, digest[:])
	newcomer := storedGroup(group)
	known, err := d.store.Group(ctx, newcomer.ID)
	if errors.Is(err, store.ErrNotFound) {
		if newcomer.PasswordHash, err = bcrypt.GenerateFromPassword(secret, bcrypt.DefaultCost); err == nil {
			known, err = d.store.Enroll(ctx, newcomer)
		}
	}
	if err != nil {
		return err
	}
	if bcrypt.CompareHashAndPassword(known.PasswordHash, secret) != nil {
		return gnd.ErrPassword
	}
	return nil
}
