package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// ParseSize reads a positive count such as 64, 512MB or 8MiB.
func ParseSize(value string) (int, error) {
	size, err := humanize.ParseBytes(value)
	if err != nil || size == 0 || size > math.MaxInt>>8 {
		return 0, fmt.Errorf("%s is not a size; write one such as 100 or 8MiB", Quote(value))
	}
	return int(size), nil
}

// Size writes a number of bytes as ParseSize reads it.
func Size(bytes int) string {
	if bytes < 1<<10 {
		return strconv.Itoa(bytes) + " B"
	}
	return strings.Replace(humanize.IBytes(uint64(bytes)), ".0 ", " ", 1)
}
