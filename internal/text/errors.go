package text

import (
	"errors"
	"fmt"
	"io/fs"
)

// A SettingError is one that changing a setting would mend. The library that meets it
// names the setting, and whoever offers that setting says how to change it.
type SettingError struct {
	Setting string
	Err     error
}

func (e *SettingError) Error() string { return e.Err.Error() }
func (e *SettingError) Unwrap() error { return e.Err }

// Settingf formats a SettingError.
func Settingf(setting, format string, args ...any) error {
	return &SettingError{setting, fmt.Errorf(format, args...)}
}

// Exceeded is the error for something larger than the limit of that name.
func Exceeded(what, limit string, bytes int) error {
	return Settingf(limit+" limit", "%s is over the %q limit of %s", what, limit, Size(bytes))
}

// Unreadable says why a file cannot be read, without the name of a system call.
func Unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", Line(path), err)
}
