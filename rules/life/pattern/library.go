package pattern

// An Entry is a pattern of the library. The credits are those of Stephen
// Silver's Life Lexicon, and are empty where it names nobody.
type Entry struct {
	Name, About, Credit string
	rle                 string
}

// Cells gives the entry's pattern, which starts at [0, 0].
func (e Entry) Cells() Pattern {
	cells, _ := parseRLE(e.rle) // a test reads every entry
	return cells
}

// Names lists the library's names.
func Names() []string {
	var names []string
	for _, entry := range Library() {
		names = append(names, entry.Name)
	}
	return names
}

// Named gives a pattern of the library, or nil.
func Named(name string) Pattern {
	for _, entry := range Library() {
		if entry.Name == name {
			return entry.Cells()
		}
	}
	return nil
}

// Library lists the built-in patterns.
func Library() []Entry {
	return []Entry{
		{"glider", "Flies diagonally, a cell every 4 generations", "Richard Guy, 1970", "3o$o$bo!"},
		{"lwss", "Lightweight spaceship: flies straight, a cell every 2 generations", "John Conway, 1970", "bo2bo$o$o3bo$4o!"},
		{"block", "Never changes, so it keeps you in the game", "", "2o$2o!"},
		{"blinker", "The cheapest thing that stays alive", "John Conway, 1970", "3o!"},
		{"eater", "Never changes, and swallows gliders that hit its hook", "Its use found by Bill Gosper, 1971", "2o$o$b3o$3bo!"},
		{
			"pulsar", "Repeats every 3 generations", "John Conway",
			"2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
		},
		{"r-pentomino", "Boils for 1103 generations and leaves 116 cells", "", "b2o$2o$bo!"},
		{"acorn", "Boils for 5206 generations and leaves 633 cells", "Charles Corderman", "bo$3bo$2o2b3o!"},
		{"rabbits", "Boils for 17331 generations", "Andrew Trevorrow, 1986", "o3b3o$3o2bo$bo!"},
		{
			"switch-engine", "The fewest cells that grow for ever, laying blocks", "Paul Callahan, 1997",
			"6bo$4bob2o$4bobo$4bo$2bo$obo!",
		},
		{
			"ark", "Noah's ark: two switch engines that creep diagonally, leaving debris", "Charles Corderman, 1971",
			"10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!",
		},
		{
			"puffer", "Puffer train: flies straight and leaves a wide, boiling trail", "Bill Gosper",
			"b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
		},
		{
			"gun", "Fires a glider every 30 generations", "Bill Gosper, 1970",
			"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
		},
		{
			"rake", "Space rake: flies straight, firing a glider every 20 generations", "",
			"11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$" +
				"11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!",
		},
		{
			"max-seed", "Grows into the spacefiller Max, for 80 fewer cells", "After Tim Coe's Max; from LifeWiki's collection",
			"19b3o$13bo5bo2bo$13bo5bo$11bo2bo4bo$11b4o4bo$3bo7b2o3bo2bo$o9bo9bo$b2o5bo3bo10bo$4bo3bo3bo9bo$" +
				"2obob2obo3bo3b2o4bo$4bo5bo3b2o4bo3bo$2bob2o2bo3bo3bo2b2obo$o3bo4b2o3bo5bo$2bo4b2o3bo3bob2obob2o$" +
				"2bo9bo3bo3bo$bo10bo3bo5b2o$4bo9bo9bo$5bo2bo3b2o7bo$5bo4b4o$5bo4bo2bo$5bo5bo$2bo2bo5bo$3b3o!",
		},
		{
			"max", "Spacefiller: covers a growing diamond with stripes until it is hit", "Tim Coe",
			"18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4bo3bob3o$" +
				"o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2obob2o3bo$" +
				"o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$" +
				"b2o9b2ob3obob2o3bo$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$" +
				"6b2o4b3o$7b3o$8bo!",
		},
	}
}
