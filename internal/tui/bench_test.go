package tui_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/internal/testing/agontest/terminal"
)

// BenchmarkFirstScreen times the real binary, from its start to the list of games.
func BenchmarkFirstScreen(b *testing.B) {
	agontest.Binary(b)
	for b.Loop() {
		term := terminal.Start(b, agontest.Command(b), 80, 24)
		term.Wait("Halite", "enter play")
		b.StopTimer()
		term.Press("q")
		term.Exit()
		b.StartTimer()
	}
}

// BenchmarkLifeFrames counts the generations that show on a 160x48 terminal while the
// real binary plays Life.
func BenchmarkLifeFrames(b *testing.B) {
	const watched = 3 * time.Second
	counter := regexp.MustCompile(`Generation +\d+`)
	for name, fps := range map[string]string{"usual": "60", "full": "0"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				command := agontest.Command(b, "play", "life", "random", "random", "random", "random", "--seed", "1", "--set", "iterations=100000", "--fps", fps)
				term := terminal.Start(b, command, 160, 48, "COLORTERM=truecolor")
				term.Wait("Generation")
				generations, began := map[string]bool{}, time.Now()
				term.Until("the time to pass", func(screen string) bool {
					generations[counter.FindString(screen)] = true
					return time.Since(began) > watched || strings.Contains(screen, "Result")
				})
				b.ReportMetric(float64(len(generations))/time.Since(began).Seconds(), "frames/s")
				term.Press("ctrl+c")
				term.Exit()
				used := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
				b.ReportMetric(100*used.Seconds()/time.Since(began).Seconds(), "cpu-%")
			}
		})
	}
}
