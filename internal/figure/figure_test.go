package figure

import (
	"bytes"
	"image/gif"
	"image/png"
	"math"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// threeNodes stores 011, and runs from 110.
func threeNodes(t *testing.T) (*hopfield.Memory, engine.Run) {
	pattern, _ := hopfield.ParseState("011")
	cue, _ := hopfield.ParseState("110")
	options := hopfield.Options{Rule: hopfield.Hebb, Coding: hopfield.Binary}
	memory, err := engine.Store(t.Context(), []hopfield.Sample{{State: pattern}}, options)
	must(t, err)
	run, err := memory.Recall(hopfield.Sample{State: cue}, hopfield.Dynamics{})
	must(t, err)
	must(t, run.Finish(t.Context()))
	onOff := memory.Weights()
	return onOff, run
}

func TestAnAnimationShowsEachStep(t *testing.T) {
	_, run := threeNodes(t)
	animation := Animation{Set: patterns.Set{Shape: patterns.Shape{Width: 3, Height: 1}}}
	var file bytes.Buffer
	must(t, animation.AddRun(t.Context(), run, "recalled"))
	must(t, animation.Encode(&file))
	decoded, err := gif.DecodeAll(&file)
	must(t, err)
	got := ""
	for _, frame := range decoded.Image {
		for node := range 3 {
			light, _, _, _ := frame.At((2*node+1)*frame.Bounds().Dx()/6, 10).RGBA()
			got += "01"[light>>15:][:1]
		}
		got += " "
	}
	if got != "110 010 010 011 " {
		t.Errorf("the frames are %s", got)
	}
}

func TestAHeatmapIsBlueBelowZeroAndOrangeAbove(t *testing.T) {
	memory, _ := threeNodes(t)
	var file bytes.Buffer
	must(t, Heatmap(t.Context(), &file, memory))
	picture, err := png.Decode(&file)
	must(t, err)
	third := picture.Bounds().Dx() / 3
	for cell := range 9 {
		red, _, blue, _ := picture.At(cell%3*third+1, cell/3*third+1).RGBA()
		if w := memory.Weight(cell/3, cell%3); (red > blue) != (w > 0) || (red < blue) != (w < 0) {
			t.Errorf("weight %g has red %d and blue %d", w, red, blue)
		}
	}
}

func TestEveryFormatPlotsEvenOneOrNoPoint(t *testing.T) {
	lone := view.Series{Label: "hebb", Points: []view.Point{{X: 1, Low: math.NaN(), High: math.NaN()}}}
	for extension, magic := range map[string]string{".png": "\x89PNG", ".svg": "<?xml", ".pdf": "%PDF"} {
		for _, series := range []view.Series{{}, lone} {
			var file strings.Builder
			must(t, Plot(&file, extension, "猫 <&>", view.Chart{XLow: 1, XHigh: 1, Series: []view.Series{series}}))
			if !strings.HasPrefix(file.String(), magic) {
				t.Errorf("%s begins %.8q", extension, file.String())
			}
		}
	}
}
