package lighthouses

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/rules"
)

// The characters of a map. Any other is a start.
const (
	waterMark      = '#'
	landMark       = ' '
	lighthouseMark = '!'
)

const (
	defaultMap   = "atoll"
	generatedMap = "generated"
)

//go:embed maps/*.txt
var builtInMaps embed.FS

func mapNames() []string {
	files, _ := builtInMaps.ReadDir("maps") // it is compiled in
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".txt"))
	}
	return append(names, generatedMap)
}

// A chart is a map that has been read.
type chart struct {
	land        [][]int
	lighthouses []Point // by y, then x
	starts      []Point // in seat order
}

// mapLimits are the options that guard against a file too big to be meant.
type mapLimits struct{ side, lighthouses int }

// loadMap gives the match's map, and the same as a file with its text inlined.
func loadMap(config rules.Config) (rules.File, chart, error) {
	file, seats, size := config.Options.File("map"), len(config.Names), config.Options.Int("size")
	limits := mapLimits{max(config.Options.Int("max_side"), size), config.Options.Int("max_lighthouses")}
	switch {
	case file.Data != nil:
	case file.Name == generatedMap:
		file.Data = generateMap(size, seats, rules.DeriveSeed(config.Seed, "map", 0))
	default:
		var err error
		if file.Data, err = builtInMaps.ReadFile("maps/" + file.Name + ".txt"); err != nil {
			return file, chart{}, text.Unknown("map", file.Name, mapNames())
		}
	}
	parsed, err := parseMap(file.Data, limits)
	if err == nil && len(parsed.starts) < seats {
		err = fmt.Errorf("it has starts for %d seats, not %d; mark more with letters, or play on the map %s", len(parsed.starts), seats, generatedMap)
	}
	if err != nil {
		return file, chart{}, fmt.Errorf("map %s: %w", text.Line(file.Name), err)
	}
	return file, parsed, nil
}

// A mapLine is a row of the map, with its place in the file.
type mapLine struct {
	number int
	cells  []rune
}

func parseMap(data []byte, limits mapLimits) (chart, error) {
	content, err := text.Decode(data)
	if err != nil {
		return chart{}, err
	}
	lines, err := splitMap(content, limits.side)
	if err != nil {
		return chart{}, err
	}
	for i, line := range lines {
		if err := line.check(lines[0], i == 0 || i == len(lines)-1); err != nil {
			return chart{}, err
		}
	}
	parsed := readCells(lines)
	if found := len(parsed.lighthouses); found > limits.lighthouses {
		return chart{}, text.Settingf("options limit", "its %d lighthouses are over the limit of %d, which the option max_lighthouses sets", found, limits.lighthouses)
	}
	return parsed, nil
}

// splitMap skips empty lines, which cannot be rows. A line of spaces is a row of land.
func splitMap(content string, maxSide int) ([]mapLine, error) {
	var lines []mapLine
	number := 0
	for line := range strings.SplitSeq(content, "\n") {
		if number++; line == "" {
			continue
		}
		if len(lines) == maxSide || utf8.RuneCountInString(line) > maxSide {
			return nil, text.Settingf("options limit", "line %d: the map is over the limit of %d cells a side, which the option max_side sets", number, maxSide)
		}
		lines = append(lines, mapLine{number, []rune(line)})
	}
	if len(lines) == 0 {
		return nil, errors.New("it is empty; draw an island with # for water, spaces for land, ! for lighthouses and letters for starts")
	}
	return lines, nil
}

func (l mapLine) check(first mapLine, isEdge bool) error {
	if len(l.cells) != len(first.cells) {
		return fmt.Errorf("line %d has %d cells, but line %d has %d; rows must be equally long, and a space is a cell of land",
			l.number, len(l.cells), first.number, len(first.cells))
	}
	for x, mark := range l.cells {
		if mark != waterMark && (isEdge || x == 0 || x == len(l.cells)-1) {
			return fmt.Errorf("line %d, column %d: %q is land on the border, which must be all water (#); a space is land too, and a map has no comments",
				l.number, x+1, mark)
		}
	}
	return nil
}

func readCells(lines []mapLine) chart {
	markAt := func(p Point) rune { return lines[len(lines)-1-p.Y].cells[p.X] }
	c := chart{land: newGrid[int](len(lines[0].cells), len(lines)), lighthouses: []Point{}}
	for y, row := range c.land {
		for x := range row {
			switch p := (Point{x, y}); markAt(p) {
			case waterMark:
				continue
			case landMark:
			case lighthouseMark:
				c.lighthouses = append(c.lighthouses, p)
			default:
				c.starts = append(c.starts, p)
			}
			row[x] = 1
		}
	}
	slices.SortFunc(c.starts, func(a, b Point) int { return cmp.Or(cmp.Compare(markAt(a), markAt(b)), byColumn(a, b)) })
	return c
}
