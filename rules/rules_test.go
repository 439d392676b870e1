package rules_test

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/agon/agon/rules"
)

func described() []rules.Option {
	return []rules.Option{
		{Name: "maxRounds", Kind: rules.Int, Default: 5, Min: 1, Max: 10, Raisable: true},
		{Name: "rate", Kind: rules.Float, Max: 1},
		{Name: "on", Kind: rules.Bool},
		{Name: "side", Kind: rules.Text, Choices: []string{"red", "blue"}},
		{Name: "time", Kind: rules.Duration},
		{Name: "list", Kind: rules.Ints, Max: 15},
		{Name: "map", Kind: rules.FileKind, Choices: []string{"bay"}},
	}
}

func TestOptionsResolveAndSurviveJSON(t *testing.T) {
	resolver := rules.Resolver{Raised: true, ReadFile: func(string) ([]byte, error) { return []byte{0x89, 'P'}, nil }}
	got, err := resolver.Resolve(described(), map[string]any{
		"MAXROUNDS": "1e3", "rate": 1, "on": "Yes", "side": "BLUE", "time": "1.5s", "list": []any{0, "15"}, "map": "maps/a.png",
	})
	want := rules.Options{
		"maxRounds": 1000, "rate": 1.0, "on": true, "side": "blue", "time": 1500 * time.Millisecond, "list": []int{0, 15},
		"map": rules.File{Name: "a.png", Data: []byte{0x89, 'P'}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, %v", got, err)
	}
	var stored map[string]any
	encoded, _ := json.Marshal(got)
	_ = json.Unmarshal(encoded, &stored)
	if again, err := (rules.Resolver{Raised: true}).Resolve(described(), stored); err != nil || !reflect.DeepEqual(again, want) {
		t.Errorf("%s gave %v, %v", encoded, again, err)
	}
}

func TestBadOptionsAreExplained(t *testing.T) {
	for _, c := range []struct {
		name  string
		value any
		want  string
	}{
		{"maxRounds", 0, "the least is 1"},
		{"maxRounds", 11, "over the limit of 10"},
		{"maxRounds", 1.5, "not a whole number"},
		{"maxRounds", true, "not a whole number"},
		{"maxRounds", nil, "has no value"},
		{"rate", math.NaN(), "not a number"},
		{"rate", 2, "the most is 1"},
		{"side", "bleu", `did you mean "blue"?`},
		{"time", 100, "such as 100ms"},
		{"list", 3, "not a list"},
		{"list", []any{1, 16}, "item 2"},
		{"map", "/etc/passwd", "files cannot be read here (built in: bay)"},
	} {
		_, err := rules.Resolver{}.Resolve(described(), map[string]any{c.name: c.value})
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s=%v: got %v, want %q", c.name, c.value, err, c.want)
		}
	}
}

func TestHistoryIsBoundedAndEvenlySpaced(t *testing.T) {
	var history rules.History
	for added := range 3000 {
		history.Add([]float64{float64(added), -1})
		line := history.Series()[0]
		if len(line) > 257 || len(line) < min(added+1, 128) || line[0] != 0 || line[len(line)-1] != float64(added) {
			t.Fatalf("after %d: %v", added, line)
		}
		for i := 2; i < len(line)-1; i++ {
			if line[i] != float64(i)*line[1] {
				t.Fatalf("after %d: %v", added, line)
			}
		}
	}
}

func TestEqualScoresShareARank(t *testing.T) {
	if got := rules.RankByScore([]float64{5, math.Inf(-1), 5, -189}); !slices.Equal(got, []int{1, 4, 1, 3}) {
		t.Errorf("got %v", got)
	}
}

// Records depend on these: SHA-256 of the seed, the index and the purpose.
func TestSeedsNeverChange(t *testing.T) {
	if got := rules.DeriveSeed(7, "seat", 1); got != 1546900329 {
		t.Errorf("got %d", got)
	}
}
