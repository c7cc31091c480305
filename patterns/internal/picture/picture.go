// Package picture decodes pictures, turns them upright, scales them and cuts them into on and off.
// Each format has a [Decoder]. hopnet's own PNG, which holds many patterns, is also written here.
package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"github.com/disintegration/imaging" // registers PNG, JPEG, GIF, BMP and TIFF

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/fit"
	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/sheet"
)

// A Decoder reads one format, and gives each picture in a file to [Reader.add].
type Decoder func(*Reader) error

// A Reader gathers the patterns of a file.
type Reader struct {
	*input.File
	sheet.Patterns
}

// Read returns the patterns that a decoder finds in a file.
func Read(f *input.File, decoder Decoder) (sheet.Patterns, error) {
	r := Reader{f, sheet.Patterns{Range: sheet.ByteRange}}
	err := decoder(&r)
	return r.Patterns, err
}

func checkPixels(width, height int) error {
	const maxPixels = 64 << 20
	if width < 1 || height < 1 || width > maxPixels/height {
		return fmt.Errorf("it is %dx%d pixels, and the limit is from 1 pixel to %d megapixels; scale it",
			width, height, maxPixels>>20)
	}
	return nil
}

// CheckOwnSize refuses a size, which a file gives, unless it could be a picture's or is not known.
func CheckOwnSize(size sheet.Shape) error {
	if size == (sheet.Shape{}) {
		return nil
	}
	return checkPixels(size.Width, size.Height)
}

func damaged(err error) error {
	return fmt.Errorf("the picture cannot be read (%w); save it again as PNG", err)
}

// measure returns a picture's size, if that is within the limit, and the name of its format.
func measure(file *io.SectionReader) (config image.Config, name string, err error) {
	config, name, err = image.DecodeConfig(input.Buffered(file))
	if err != nil {
		return config, name, damaged(err)
	}
	return config, name, checkPixels(config.Width, config.Height)
}

// decode turns a JPEG upright, and leaves other formats as they are stored.
func decode(file *io.SectionReader) (image.Image, error) {
	_, name, err := measure(file)
	if err != nil {
		return nil, err
	}
	picture, err := imaging.Decode(input.Buffered(file), imaging.AutoOrientation(name == "jpeg"))
	if err != nil {
		return nil, damaged(err)
	}
	return picture, nil
}

// Plain is the [Decoder] for a format that is registered with package image, and needs nothing more.
func Plain(r *Reader) error {
	picture, err := decode(r.Data)
	if err != nil {
		return err
	}
	return r.add(picture, nil)
}

// onCanvas returns the whole picture of which a frame may cover only a part.
func onCanvas(frame image.Image, corner image.Point, canvas image.Config, ground color.Color) image.Image {
	if frame.Bounds().Size() == image.Pt(canvas.Width, canvas.Height) {
		return frame
	}
	return imaging.Paste(imaging.New(canvas.Width, canvas.Height, ground), frame, corner)
}

// noteFirstOnly says that a file's further frames or pages were not read.
func (r *Reader) noteFirstOnly(part string) {
	r.Notef("read only its first %s; save each %[1]s as a file to have them all", part)
}

// add makes a pattern of a picture. The first sets the shape, and any others are scaled to that.
func (r *Reader) add(picture image.Image, upright turn) error {
	r.widen(picture)
	picture = upright.apply(picture)
	if r.Samples == nil {
		r.Shape = cmp.Or(r.Wanted(), shrunk(sizeOf(picture), r.LongestSide))
		r.IsScalable, r.IsForeignPicture = true, true
	}
	if err := r.Shape.Check(len(r.Samples) + 1); err != nil {
		return err
	}
	own, shapes := sizeOf(picture), []sheet.Shape{r.Shape}
	if scan := scanShape(own, r.Shape); r.KeepsScans && scan != r.Shape {
		shapes = append(shapes, scan)
	}
	samples := samplesOf(picture, shapes, r.ReadsCues())
	if last := len(shapes) - 1; r.KeepsScans {
		scan := fit.Picture{Width: shapes[last].Width, Height: shapes[last].Height, Sample: samples[last]}
		r.Scans = append(r.Scans, scan)
	}
	sample := samples[0]
	if on := sample.State.Active(); on == 0 || on == sample.Len() {
		r.Notef("the picture is of one brightness, so all its nodes are alike")
	}
	r.Samples, r.OwnSizes = append(r.Samples, sample), append(r.OwnSizes, own)
	return nil
}

func sizeOf(picture image.Image) sheet.Shape {
	return sheet.Shape{Width: picture.Bounds().Dx(), Height: picture.Bounds().Dy()}
}

// shrunk returns a size in its proportions, with no side longer than one.
func shrunk(size sheet.Shape, longestSide int) sheet.Shape {
	longest := max(size.Width, size.Height, longestSide)
	scale := func(side int) int { return max((side*longestSide+longest/2)/longest, 1) }
	return sheet.Shape{Width: scale(size.Width), Height: scale(size.Height)}
}

// scanShape is the size at which a picture is kept for fitting. It has enough
// pixels to fill the memory once its margins are cut off, and to be looked at.
func scanShape(own, memory sheet.Shape) sheet.Shape {
	const fewestPixels = 128 * 128
	pixels := min(max(3*memory.Nodes()/2, fewestPixels), sheet.MaxNodes*9/10)
	longest, shortest := max(own.Width, own.Height), min(own.Width, own.Height)
	return shrunk(own, min(int(math.Sqrt(float64(pixels)*float64(longest)/float64(shortest))), pixels))
}

// WritePlain writes one sample as an ordinary PNG. If it was scaled from a size, it gets those proportions back.
func WritePlain(w io.Writer, shape, ownSize sheet.Shape, sample hopfield.Sample) error {
	one := sheet.Patterns{Shape: shape, Samples: []hopfield.Sample{sample}, Names: []string{""}}
	picture := pngIndex{Shape: shape, Names: one.Names}.draw(one)
	if size := shape.InProportionsOf(ownSize); size != shape {
		picture = resize(picture, []sheet.Shape{size})[0]
	}
	// The default takes several times as long over a photograph, for a file that is little smaller.
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture)
}

func sectionOf(content []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
}
