package cli

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/disintegration/imaging"
	"github.com/rogpeppe/go-internal/testscript"

	"example.com/hopnet/patterns"
	"example.com/hopnet/patterns/fit"
)

// writeStamps puts the built-in stamps in album/, with the boat twice as wide, and their scans in scans/NAME/1.png.
func writeStamps(ts *testscript.TestScript, _ bool, _ []string) {
	write := func(name string, p fit.Picture, ownSize patterns.Shape) {
		ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(name)), 0o700))
		picture := image.NewNRGBA(image.Rect(0, 0, p.Width, p.Height))
		for i := range p.Len() {
			colour := p.Colour(i)
			copy(picture.Pix[4*i:], append(colour[:], 0xff))
		}
		picture = imaging.Resize(picture, ownSize.Width, ownSize.Height, imaging.NearestNeighbor)
		ts.Check(imaging.Save(picture, ts.MkAbs(name)))
	}
	stamps, _ := patterns.Builtin(patterns.Stamps)
	for k, cue := range patterns.StampScans().Patterns {
		size := stamps.Shape
		if cue.Class == "boat" {
			size.Width *= 2
		}
		write("album/"+cue.Class+".png", stamps.Shape.Picture(stamps.Patterns[k].Sample()), size)
		write("scans/"+cue.Class+"/1.png", cue.Scan.Picture, patterns.ShapeOf(cue.Scan.Picture))
	}
}

// checkSamePicture takes two PNG files, which must have the same size and colours.
func checkSamePicture(ts *testscript.TestScript, _ bool, args []string) {
	var pixels [2]string
	for i, name := range args {
		picture, err := png.Decode(strings.NewReader(ts.ReadFile(name)))
		ts.Check(err)
		pixels[i] = picture.Bounds().String() + string(imaging.Clone(picture).Pix)
	}
	if pixels[0] != pixels[1] {
		ts.Fatalf("%s and %s differ", args[0], args[1])
	}
}
