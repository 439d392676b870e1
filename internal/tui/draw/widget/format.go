package widget

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Clock writes a time left as "1:02:03", "2:30" or, under ten seconds, "0:09.4".
// It gives nothing for rules.NoClock.
func Clock(left time.Duration) string {
	seconds := int(left / time.Second)
	switch {
	case left < 0:
		return ""
	case seconds < 10:
		return fmt.Sprintf("0:%02d.%d", seconds, left%time.Second/(100*time.Millisecond))
	case seconds < 3600:
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// Spinner gives the one-cell sign of something that has been busy for so long.
func Spinner(busy time.Duration) string {
	frames := [...]string{"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"}
	return frames[max(busy, 0)/(100*time.Millisecond)%time.Duration(len(frames))]
}

// Compact writes a figure in few cells: "981", "9999", "12.3k", "123k", "4.5M".
func Compact(figure float64) string {
	if math.IsNaN(figure) || math.IsInf(figure, 0) {
		return "–"
	}
	if math.Abs(figure) < 9999.5 {
		return strconv.Itoa(int(math.Round(figure)))
	}
	scaled := figure
	for _, unit := range "kMGTPE" {
		switch scaled /= 1000; {
		case math.Abs(scaled) < 99.95:
			return strings.TrimSuffix(strconv.FormatFloat(scaled, 'f', 1, 64), ".0") + string(unit)
		case math.Abs(scaled) < 999.5:
			return strconv.FormatFloat(scaled, 'f', 0, 64) + string(unit)
		}
	}
	return strconv.FormatFloat(figure, 'e', 0, 64)
}

// Count writes "1 fault" or "2 faults".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
