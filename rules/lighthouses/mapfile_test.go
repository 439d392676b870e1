package lighthouses

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/rules"
)

var usualLimits = mapLimits{side: 256, lighthouses: 512}

func TestStartsSortByCharacterThenXThenY(t *testing.T) {
	parsed, err := parseMap([]byte("#####\n#éA.#\n#B A#\n#!A!#\n#####"), usualLimits)
	if want := []Point{{3, 3}, {2, 1}, {2, 3}, {3, 2}, {1, 2}, {1, 3}}; err != nil || !slices.Equal(parsed.starts, want) {
		t.Errorf("starts %v, want %v; error %v", parsed.starts, want, err)
	}
}

func TestAMapReadsTheSameHoweverItIsSaved(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + yard)) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	want, _ := parseMap([]byte(yard), usualLimits)
	for how, saved := range map[string]string{
		"BOM": "\uFEFF" + yard, "CRLF": strings.ReplaceAll(yard, "\n", "\r\n"), "UTF-16": string(wide),
		"no final newline": strings.TrimSpace(yard), "blank lines": strings.ReplaceAll(yard, "\n", "\n\n"), "lower case": strings.ToLower(yard),
	} {
		if got, err := parseMap([]byte(saved), usualLimits); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("with %s it reads as %v, %v", how, got, err)
		}
	}
}

func TestBrokenMapsNameLineAndCause(t *testing.T) {
	crowded := strings.Repeat("#", 30) + "\n" + strings.Repeat("#"+strings.Repeat("!", 28)+"#\n", 20) + strings.Repeat("#", 30)
	for picture, cause := range map[string]string{
		"":                           "map test.txt: it is empty",
		"####\n\n#AB# \n####":        "line 3 has 5 cells, but line 1 has 4",
		"####\n#AB \n####":           "line 2, column 4: ' ' is land on the border",
		"####\n#AB#\n##!#":           "line 3, column 3: '!' is land on the border",
		"# my map\n####\n#AB#\n####": "a map has no comments",
		"####\n#A!#\n####":           "starts for 1 seats, not 2",
		"####\n#A\xe9#\n####":        "line 2 is not UTF-8",
		strings.Repeat("#", 257):     "line 1: the map is over the limit of 256 cells a side",
		strings.Repeat("#\n", 300):   "line 257: the map is over the limit",
		crowded:                      "560 lighthouses are over the limit of 512",
	} {
		if _, err := tryStart(2, 1, drawn(picture)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q gave %v, want an error with %q", picture, err, cause)
		}
	}
}

func TestShippedMapsSeatATableOnOneIsland(t *testing.T) {
	for _, name := range mapNames() {
		checkOneIsland(t, name, start(t, 16, rules.Options{"map": rules.File{Name: name}}).island)
	}
	example, err := os.ReadFile(filepath.Join(agontest.Root(t), "examples", "maps", "horseshoe.txt"))
	if err != nil {
		t.Fatal(err)
	}
	checkOneIsland(t, "the example", start(t, 4, drawn(string(example))).island)
}

func checkOneIsland(t *testing.T, name string, island *Setup) {
	t.Helper()
	reached := map[Point]bool{}
	var walk func(Point)
	walk = func(p Point) {
		if island.Land(p) && !reached[p] {
			reached[p] = true
			for _, step := range Steps() {
				walk(p.Add(step))
			}
		}
	}
	walk(island.Lighthouses[0])
	if land := strings.Count(encode(t, island.Map), "1"); len(reached) != land || len(island.Lighthouses) < 5 {
		t.Errorf("%s: %d of %d land cells can be reached, with %d lighthouses", name, len(reached), land, len(island.Lighthouses))
	}
}

func TestGeneratedMapsLookAlikeFromEightStarts(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(agontest.Scale(40, 10)) {
		size := minGeneratedSize + int(seed%20)
		s, err := tryStart(MaxSeats, seed, rules.Options{"map": rules.File{Name: generatedMap}, "size": size})
		if err != nil {
			t.Fatal(err)
		}
		checkOneIsland(t, "a generated map", s.island)
		for seat := range symmetries {
			if !slices.Equal(surroundings(s, seat), surroundings(s, 0)) {
				t.Errorf("seed %d: seats 0 and %d see different islands", seed, seat)
			}
		}
		picture := s.Options().File("map").Data
		if seen[string(picture)] || !slices.Equal(picture, generateMap(size, MaxSeats, rules.DeriveSeed(seed, "map", 0))) {
			t.Errorf("seed %d repeats another's map, or not its own", seed)
		}
		seen[string(picture)] = true
	}
}

// surroundings lists the distance and the growth of every land cell.
func surroundings(s *state, seat int) (cells []int) {
	for y, row := range s.island.Growth() {
		for x, growth := range row {
			if p := (Point{x, y}); s.island.Land(p) {
				cells = append(cells, 1000*squaredDistance(p, s.players[seat].position)+growth)
			}
		}
	}
	slices.Sort(cells)
	return cells
}

func FuzzParseMap(f *testing.F) {
	f.Add([]byte(yard))
	f.Add([]byte("###\r\n#é#\r\n###"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := tryStart(1, 1, drawn(string(data)))
		if err != nil {
			return
		}
		if err := s.Setup(0).(*Setup).check(); err != nil || !s.players[0].setup.Fits(look(s, 0)) {
			t.Errorf("a map that was accepted gives a setup that is not: %v", err)
		}
	})
}
