package export

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"testing"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// unlike counts the pixels at which two pictures are clearly of different colours.
func unlike(a, b image.Image, within image.Rectangle) (count int) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			p, q := color.RGBAModel.Convert(a.At(x, y)).(color.RGBA), color.RGBAModel.Convert(b.At(x, y)).(color.RGBA)
			if max(max(p.R, q.R)-min(p.R, q.R), max(p.G, q.G)-min(p.G, q.G), max(p.B, q.B)-min(p.B, q.B)) > 48 {
				count++
			}
		}
	}
	return count
}

func still(t *testing.T, m Subject, turn int) image.Image {
	m.Turn = turn
	return must(png.Decode(bytes.NewReader(written(t, m, "png"))))
}

func checkPictures(t *testing.T, m Subject) {
	first, last := still(t, m, 0), still(t, m, m.Turns)
	if last.Bounds().Dy() != m.Height || unlike(first, last, image.Rect(0, 0, m.Height, m.Height)) == 0 {
		t.Errorf("the board of %v does not change over the match", last.Bounds())
	}
	animation := must(gif.DecodeAll(bytes.NewReader(written(t, m, "gif"))))
	shown := image.NewRGBA(last.Bounds())
	for _, frame := range animation.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	if wrong := unlike(shown, last, shown.Rect); len(animation.Image) != m.Frames || wrong > 20 {
		t.Errorf("after %d frames, %d pixels are not those of the last position", len(animation.Image), wrong)
	}
}

func TestPicturesOfEveryGame(t *testing.T) {
	for _, game := range games.Catalog().Names() {
		t.Run(game, func(t *testing.T) { checkPictures(t, play(t, randomMatch(game, 0, short(game)))) })
	}
}

// A stranger is Dodo with a scene that no painter knows, and a fact that takes a
// column's name.
type stranger struct{ rules.State }

type strangeScene struct{ rules.Scene }

func (s stranger) Scene(audience rules.Audience) rules.Scene {
	return strangeScene{s.State.Scene(audience)}
}
func (s stranger) Clone() rules.State { return stranger{s.State.Clone()} }
func (s stranger) Facts(seat int, into []rules.Fact) []rules.Fact {
	return append(s.State.Facts(seat, into), rules.Fact{Name: "turn", Value: 42})
}

type strangeBoard struct{ board.Board }

func (b strangeBoard) Show(frame board.Frame) board.Reply {
	frame.Scene = frame.Scene.(strangeScene).Scene
	return b.Board.Show(frame)
}

func TestANewGameNeedsNoCodeHere(t *testing.T) {
	config := randomMatch("dodo", 2, rules.Options{"size": 3})
	dodo, game := config.Game, *config.Game
	game.Name, game.New = "stranger", func(config rules.Config) (rules.State, error) { return stranger{must(dodo.New(config))}, nil }
	config.Game = &game
	bare := play(t, config)
	if row := rowsOf(written(t, bare, "csv"))[2]; row["turn"] != "1" || row["fact_turn"] != "42" {
		t.Errorf("the third row is %v", row)
	}
	bare.Game.Picture, bare.Game.Board.New = nil, func(match board.Match) board.Board {
		return strangeBoard{must(games.Catalog().Find("dodo")).Board.New(match)}
	}
	checkPictures(t, bare)
	page := open(t, saved(t, bare, "html"))
	page.at(0)
	page.set("scrub", bare.Turns)
	page.at(bare.Turns)
}
