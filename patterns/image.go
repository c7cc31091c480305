package patterns

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/disintegration/imaging" // registers PNG, JPEG, GIF and BMP
)

// maxSide is the width or height above which a picture is scaled down, unless a shape is asked for.
const maxSide = 256

// isImage knows the first bytes of PNG, JPEG, GIF and BMP.
func isImage(head string) bool {
	has := func(magic string) bool { return strings.HasPrefix(head, magic) }
	return has("\x89PNG") || has("\xff\xd8") || (has("GIF8") || has("BM")) && strings.Contains(head, "\x00")
}

func checkPixels(width, height int) error {
	if width < 1 || height < 1 || width > MaxPixels/height {
		return fmt.Errorf("it is %dx%d pixels, and the limit is from 1 pixel to %d megapixels; scale it", width, height, MaxPixels>>20)
	}
	return nil
}

func (in *reading) readImage() (Set, error) {
	config, format, err := image.DecodeConfig(bufio.NewReader(rewound(in.data)))
	if err != nil {
		return Set{}, damagedImage(err)
	}
	if err := checkPixels(config.Width, config.Height); err != nil {
		return Set{}, err
	}
	picture, err := imaging.Decode(bufio.NewReader(rewound(in.data)), imaging.AutoOrientation(format == "jpeg"))
	if err != nil {
		return Set{}, damagedImage(err)
	}
	if index, ok := readIndex(in.data, picture.Bounds()); format == "png" && ok {
		if wanted := in.beforeTranspose(cmp.Or(in.Shape, in.Memory)); len(index.Names) > 1 || !wanted.given() || wanted == index.Shape {
			return index.cut(picture), nil
		}
	}
	return in.reduce(picture), nil
}

func damagedImage(err error) error {
	return fmt.Errorf("the picture cannot be read (%w); save it again as PNG", err)
}

// reduce scales a picture and divides it into light, which is on, and dark.
func (in *reading) reduce(picture image.Image) Set {
	in.scalable = true
	own := Shape{picture.Bounds().Dx(), picture.Bounds().Dy()}
	shape := in.beforeTranspose(cmp.Or(in.Shape, in.Memory))
	if longest := max(own.Width, own.Height); !shape.given() && longest > maxSide {
		shape = Shape{max((own.Width*maxSide+longest/2)/longest, 1), max((own.Height*maxSide+longest/2)/longest, 1)}
	}
	if shape = cmp.Or(shape, own); shape != own && !in.Shape.given() {
		in.notef("scaled from %v to %v", own, shape)
	}
	if deep, ok := picture.(*image.Gray16); ok {
		stretch(deep)
	}
	greys := flatten(imaging.Resize(picture, shape.Width, shape.Height, imaging.Box))
	cut := otsu(greys)
	state := shape.paint(func(x, y int) bool { return greys[y*shape.Width+x] > cut })
	if on := state.Active(); on == 0 || on == state.Len() {
		in.notef("the picture is of one brightness, so all its nodes are alike")
	}
	return Set{Shape: shape, Patterns: []Pattern{{Name: CleanName(stem(in.name)), State: state}}}
}

// stretch spreads 16-bit greys over their whole range, so that they still differ in 8 bits.
func stretch(picture *image.Gray16) {
	low, high := math.MaxUint16, 0
	for pixel := range slices.Chunk(picture.Pix, 2) {
		grey := int(binary.BigEndian.Uint16(pixel))
		low, high = min(low, grey), max(high, grey)
	}
	for pixel := range slices.Chunk(picture.Pix, 2) {
		if high > low {
			binary.BigEndian.PutUint16(pixel, uint16((int(binary.BigEndian.Uint16(pixel))-low)*math.MaxUint16/(high-low)))
		}
	}
}

// flatten returns the grey levels of a picture, laid on a ground that contrasts with its ink.
func flatten(picture *image.NRGBA) []uint8 {
	greys, ink, weight := make([]uint8, len(picture.Pix)/4), 0, 0
	for i := range greys {
		p := picture.Pix[4*i:]
		greys[i] = luminance(color.RGBA{p[0], p[1], p[2], 255})
		ink, weight = ink+int(greys[i])*int(p[3]), weight+int(p[3])
	}
	ground := 0
	if ink < 128*weight {
		ground = 255
	}
	for i, grey := range greys {
		alpha := int(picture.Pix[4*i+3])
		greys[i] = uint8((int(grey)*alpha + ground*(255-alpha)) / 255)
	}
	return greys
}

func luminance(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

// otsu returns the level that parts the greys with most variance between the
// two sides (Otsu, 1979). A picture of one grey is parted at the middle.
func otsu(greys []uint8) uint8 {
	var counts [256]float64
	total := 0.0
	for _, grey := range greys {
		counts[grey]++
		total += float64(grey)
	}
	cut, most, dark, darkTotal := uint8(127), 0.0, 0.0, 0.0
	for level, count := range counts {
		dark, darkTotal = dark+count, darkTotal+count*float64(level)
		if light := float64(len(greys)) - dark; dark > 0 && light > 0 {
			gap := darkTotal/dark - (total-darkTotal)/light
			if variance := dark * light * gap * gap; variance > most {
				cut, most = uint8(level), variance
			}
		}
	}
	return cut
}
