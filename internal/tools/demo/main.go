// Demo makes the README's animation. It builds agon, drives it in a terminal emulator
// and draws what the screen shows. Run it in the root of the checkout:
//
//	go run ./internal/tools/demo
//
// It waits for what it expects on the screen and sets each frame's time itself, so a
// busy machine makes it slower but not jerky.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"

	"github.com/agon/agon/internal/store/outfile"
	"github.com/agon/agon/internal/tui/draw/figure"
)

func main() {
	output := flag.String("o", filepath.Join("docs", "img", "demo.gif"), "write the animation to this `file`")
	fonts := flag.String("fonts", "/usr/share/fonts/truetype/dejavu", "the `folder` that holds DejaVu Sans Mono")
	flag.Parse()
	if err := run(*output, *fonts); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(output, fonts string) error {
	home, err := os.MkdirTemp("", "agon-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	s := &recorder{home: home, binary: filepath.Join(home, "agon")}
	if s.renderer, err = newRenderer(fonts); err != nil {
		return err
	}
	if printed, err := exec.Command("go", "build", "-o", s.binary, ".").CombinedOutput(); err != nil {
		return fmt.Errorf("building agon: %w\n%s", err, printed)
	}
	for _, scene := range scenes() {
		if err := scene(s); err != nil {
			return err
		}
	}
	return outfile.Kind{Name: "a GIF", Start: regexp.MustCompile(`^GIF8`)}.Save(output, s.book.Write)
}

func newRenderer(fonts string) (*figure.Renderer, error) {
	regular, noRegular := os.ReadFile(filepath.Join(fonts, "DejaVuSansMono.ttf"))
	bold, noBold := os.ReadFile(filepath.Join(fonts, "DejaVuSansMono-Bold.ttf"))
	if err := cmp.Or(noRegular, noBold); err != nil {
		fmt.Fprintf(os.Stderr, "demo: %v; using Go Mono, which lacks a few signs. -fonts names another folder.\n", err)
		regular, bold = gomono.TTF, gomonobold.TTF
	}
	return figure.NewRenderer(regular, bold)
}
