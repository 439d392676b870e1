package store

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"time"

	"github.com/agon/agon/internal/text"
)

// A Person is the holder of an SSH key.
type Person struct {
	ID int64
	// Key is the public key in one fixed form, such as its SHA256 fingerprint.
	Key  string
	Name string
}

// Identity is what a Seat knows the person by, whatever their name becomes.
func (p Person) Identity() string { return "person:" + strconv.FormatInt(p.ID, 10) }

// Person gives the holder of a key, or ErrNotFound.
func (s *Store) Person(ctx context.Context, key string) (Person, error) {
	person, err := findPerson(ctx, s.db, "key", key)
	return person, s.explain(err)
}

// SetName gives a key its first name or a new one, and frees the old. It fails
// with ErrNameTaken if another key has the name. The caller has cleaned it.
func (s *Store) SetName(ctx context.Context, key, name string) (person Person, err error) {
	if key == "" || name == "" {
		return Person{}, errors.New("a person needs a key and a name")
	}
	err = s.write(ctx, func(tx *sql.Tx) error {
		holder, err := findPerson(ctx, tx, "folded", text.Fold(name))
		if err == nil && holder.Key != key {
			return ErrNameTaken
		} else if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO people VALUES (NULL, ?, ?, ?, ?)
			ON CONFLICT (key) DO UPDATE SET name = excluded.name, folded = excluded.folded`,
			key, name, text.Fold(name), time.Now().UnixMilli()); err != nil {
			return err
		}
		person, err = findPerson(ctx, tx, "key", key)
		return err
	})
	return person, err
}

func findPerson(ctx context.Context, db rowQuerier, column, value string) (p Person, err error) {
	err = db.QueryRowContext(ctx, "SELECT id, key, name FROM people WHERE "+column+" = ?", value).Scan(&p.ID, &p.Key, &p.Name)
	return p, err
}
