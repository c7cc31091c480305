package picture

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/disintegration/imaging"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/sheet"
)

// indexChunk is the private PNG chunk that holds a pngIndex. Its last capital
// tells editors to drop it when they change the pixels.
const indexChunk = "hpNT"

// The standard chunks that the decoder skips. That of an animation begins with its number of frames.
const exifChunk, animationChunk = "eXIf", "acTL"

// A pngIndex says how a picture divides into patterns: a pixel a node, in rows, a pixel apart.
type pngIndex struct {
	Shape   sheet.Shape `json:"shape"`
	Names   []string    `json:"names"`
	Classes []string    `json:"classes,omitempty"`
	// OwnSizes is as in [sheet.Patterns].
	OwnSizes []sheet.Shape `json:"own_sizes,omitempty"`
	// Contrary has a bit set for each node that is on though dark, or off though light, by pattern.
	Contrary map[int][]byte `json:"contrary,omitempty"`
}

func (x pngIndex) across() int { return int(math.Ceil(math.Sqrt(float64(len(x.Names))))) }

// area returns where pattern k lies.
func (x pngIndex) area(k int) image.Rectangle {
	corner := image.Pt(k%x.across()*(x.Shape.Width+1), k/x.across()*(x.Shape.Height+1))
	return image.Rect(0, 0, x.Shape.Width, x.Shape.Height).Add(corner)
}

func (x pngIndex) bounds() image.Rectangle {
	return image.Rect(0, 0, x.across()*(x.Shape.Width+1)-1, x.area(len(x.Names)-1).Max.Y)
}

// PNG is the [Decoder] for a PNG. One that has an index holds the patterns that hopnet wrote.
func PNG(r *Reader) error {
	picture, err := decode(r.Data)
	if err != nil {
		return err
	}
	chunks := pngChunks(r.Data, indexChunk, exifChunk, animationChunk)
	animation := chunks[animationChunk]
	if animation != nil && binary.BigEndian.Uint32(input.BytesAt(animation, 0, 4)) > 1 {
		r.noteFirstOnly("frame")
	}
	upright := exifTurn(chunks[exifChunk])
	index, isIndexed := readIndex(chunks[indexChunk], picture.Bounds())
	needsScaling := len(index.Names) == 1 && r.Wanted().IsGiven() && r.Wanted() != index.Shape
	if !isIndexed || needsScaling || upright != nil {
		return r.add(picture, upright)
	}
	r.Shape, r.Samples, r.IsScalable = index.Shape, index.cut(picture), len(index.Names) == 1
	r.Names, r.Classes = index.Names, index.Classes
	if !slices.ContainsFunc(index.OwnSizes, func(size sheet.Shape) bool { return CheckOwnSize(size) != nil }) {
		r.OwnSizes = index.OwnSizes
	}
	if r.HasUnknown() && !r.ReadsCues() {
		return sheet.ErrUnknown
	}
	return nil
}

// cut returns the patterns in a picture that the index fits.
func (x pngIndex) cut(picture image.Image) []hopfield.Sample {
	samples := make([]hopfield.Sample, len(x.Names))
	nodes := make([]sheet.Node, x.Shape.Nodes())
	for k := range samples {
		part := imaging.Crop(picture, x.area(k))
		pixels, contrary := part.Pix, x.Contrary[k]
		for i := range nodes {
			level := luminance(pixels[4*i:])
			isContrary := i/8 < len(contrary) && contrary[i/8]>>(i%8)&1 == 1
			nodes[i] = sheet.Node{Level: level, On: level > middleGrey != isContrary}
			if pixels[4*i+3] == 0 {
				nodes[i] = sheet.Node{Unknown: true}
			}
		}
		samples[k] = sheet.NewSample(nodes, make([]uint8, len(nodes))).WithColours(coloursOf(part, true))
	}
	return samples
}

// pngChunks returns the content of those named chunks that a PNG has.
func pngChunks(file *io.SectionReader, names ...string) map[string]*io.SectionReader {
	const signatureBytes, frameBytes = 8, 12
	chunks := map[string]*io.SectionReader{}
	var head [8]byte
	for at := int64(signatureBytes); ; {
		if _, err := file.ReadAt(head[:], at); err != nil || string(head[4:]) == "IEND" {
			return chunks
		}
		length := int64(binary.BigEndian.Uint32(head[:]))
		if name := string(head[4:]); slices.Contains(names, name) {
			chunks[name] = io.NewSectionReader(file, at+int64(len(head)), length)
		}
		at += length + frameBytes
	}
}

// readIndex returns the index in a chunk, which may be nil, and whether it fits the picture.
func readIndex(chunk *io.SectionReader, bounds image.Rectangle) (index pngIndex, ok bool) {
	if chunk == nil {
		return index, false
	}
	err := json.NewDecoder(chunk).Decode(&index)
	isSound := err == nil && len(index.Names) > 0 && index.Shape.Check(len(index.Names)) == nil
	return index, isSound && index.bounds() == bounds
}

// WritePNG writes the patterns side by side, with an index.
func WritePNG(w io.Writer, set sheet.Patterns) error {
	index := indexOf(set)
	if err := checkPixels(index.bounds().Dx(), index.bounds().Dy()); err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, index.draw(set)); err != nil {
		return err
	}
	body, err := json.Marshal(index)
	if err != nil {
		return err
	}
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	chunk = append(append(chunk, indexChunk...), body...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	const endChunk = 12
	_, err = w.Write(slices.Insert(encoded.Bytes(), encoded.Len()-endChunk, chunk...))
	return err
}

func indexOf(set sheet.Patterns) pngIndex {
	index := pngIndex{set.Shape, set.Names, set.Classes, set.OwnSizes, map[int][]byte{}}
	for k, p := range set.Samples {
		for i, level := range p.Levels {
			if level > middleGrey == p.State.On(i) {
				continue
			}
			if index.Contrary[k] == nil {
				index.Contrary[k] = make([]byte, (len(p.Levels)+7)/8)
			}
			index.Contrary[k][i/8] |= 1 << (i % 8)
		}
	}
	return index
}

// draw paints the patterns in the smallest kind of picture that holds them. An unknown node is transparent.
func (x pngIndex) draw(set sheet.Patterns) image.Image {
	gutter := color.Gray{Y: 96}
	var picture draw.Image
	var put func(x, y int, colour [hopfield.Channels]uint8)
	switch {
	case set.HasUnknown() || set.HasColour():
		full := image.NewNRGBA(x.bounds())
		picture = full
		put = func(x, y int, c [3]uint8) { full.SetNRGBA(x, y, color.NRGBA{c[0], c[1], c[2], math.MaxUint8}) }
	case set.HasGreys():
		greys := image.NewGray(x.bounds())
		picture = greys
		put = func(x, y int, c [3]uint8) { greys.SetGray(x, y, color.Gray{Y: c[0]}) }
	default:
		paletted := image.NewPaletted(x.bounds(), color.Palette{gutter, color.Black, color.White})
		picture = paletted
		put = func(x, y int, c [3]uint8) { paletted.SetColorIndex(x, y, 1+c[0]/math.MaxUint8) }
	}
	if set.HasUnknown() || set.HasGreys() {
		draw.Draw(picture, x.bounds(), image.NewUniform(gutter), image.Point{}, draw.Src)
	}
	for k, sample := range set.Samples {
		corner := x.area(k).Min
		for i := range sample.Len() {
			at := corner.Add(image.Pt(i%x.Shape.Width, i/x.Shape.Width))
			if sample.IsUnknown(i) {
				picture.Set(at.X, at.Y, color.Transparent)
			} else {
				put(at.X, at.Y, sample.Colour(i))
			}
		}
	}
	return picture
}
