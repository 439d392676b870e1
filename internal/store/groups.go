package store

import (
	"context"
	"database/sql"
	"time"
)

// A Group is a team of students in the Gopher and Dodo course.
type Group struct {
	ID      string
	Members string
	// PasswordHash is the caller's to make and to check.
	PasswordHash []byte
}

// Identity is what a Seat knows the group by.
func (g Group) Identity() string { return "group:" + g.ID }

// Group gives a group, or ErrNotFound.
func (s *Store) Group(ctx context.Context, id string) (Group, error) {
	group, err := findGroup(ctx, s.db, id)
	return group, s.explain(err)
}

// Enroll stores a group unless its id is known, and gives the group that has the
// id now. So the first to come sets the password, even among several processes.
func (s *Store) Enroll(ctx context.Context, group Group) (stored Group, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "INSERT INTO course_groups VALUES (?, ?, ifnull(?, x''), ?) ON CONFLICT DO NOTHING",
			group.ID, group.Members, group.PasswordHash, time.Now().UnixMilli()); err != nil {
			return err
		}
		stored, err = findGroup(ctx, tx, group.ID)
		return err
	})
	return stored, err
}

func findGroup(ctx context.Context, db rowQuerier, id string) (g Group, err error) {
	err = db.QueryRowContext(ctx, "SELECT id, members, password_hash FROM course_groups WHERE id = ?", id).Scan(&g.ID, &g.Members, &g.PasswordHash)
	return g, err
}
