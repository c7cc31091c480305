package main

import (
	"bytes"
	"image/gif"
	"testing"

	"example.com/hopnet/internal/settings"
)

func TestASceneIsFilmedFromItsCueToItsEnd(t *testing.T) {
	var file bytes.Buffer
	quick := scene{set: "shapes", settings: settings.Values{"flips": "3"}, keys: "++++++++"}
	if err := record(t.Context(), &file, []scene{quick}); err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	if film.Config.Width != columns*cellWidth+2*border || len(film.Image) < 2 {
		t.Errorf("it is %d wide, with %d frames", film.Config.Width, len(film.Image))
	}
}
