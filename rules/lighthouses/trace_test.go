package lighthouses

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/rules"
)

// A traceLine is the header, one decision or the result of a match on the original engine.
type traceLine struct {
	Seats   int
	Options struct{ Rounds int }
	Files   struct{ Map string }

	Seat                int
	Observation, Action json.RawMessage
	Success             bool

	Scores []float64
}

func TestMatchesOfTheOriginalEngineReplayExactly(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(agontest.Shared(t, "traces", "lighthouses"), "*.jsonl.gz"))
	if len(paths) == 0 {
		t.Fatal("there are no traces")
	}
	for _, path := range paths[:agontest.Scale(len(paths), 1)] {
		t.Run(filepath.Base(path), func(t *testing.T) { replay(t, readTrace(t, path)) })
	}
}

func readTrace(t *testing.T, path string) (lines []traceLine) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(unpacked); decoder.More(); {
		var line traceLine
		if err := decoder.Decode(&line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	return lines
}

func replay(t *testing.T, trace []traceLine) {
	header, result := trace[0], trace[len(trace)-1]
	s := start(t, header.Seats, rules.Options{"rounds": header.Options.Rounds, "map": rules.File{Data: []byte(header.Files.Map)}})
	for i, line := range trace[1 : len(trace)-1] {
		if shown := look(s, line.Seat).AppendJSON(nil); !slices.Equal(s.Acting(), []int{line.Seat}) || string(shown) != string(line.Observation) {
			t.Fatalf("line %d: seats %v act, and seat %d sees\n%s\nwant\n%s", i+2, s.Acting(), line.Seat, shown, line.Observation)
		}
		if err := command(s, string(line.Action)); (err == nil) != line.Success {
			t.Fatalf("line %d: %s gave %v", i+2, line.Action, err)
		}
	}
	if !s.Over() || !slices.Equal(s.Scores(), result.Scores) {
		t.Errorf("over is %v with scores %v, want %v", s.Over(), s.Scores(), result.Scores)
	}
}
