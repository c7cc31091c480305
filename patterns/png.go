package patterns

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
)

// indexChunk is the private PNG chunk that holds a pngIndex. Its last capital
// tells editors to drop it when they change the pixels.
const indexChunk = "hpNT"

// A pngIndex says how a picture divides into patterns: a pixel a node, in rows, a pixel apart.
type pngIndex struct {
	Shape Shape    `json:"shape"`
	Names []string `json:"names"`
}

func (x pngIndex) across() int { return int(math.Ceil(math.Sqrt(float64(len(x.Names))))) }

func (x pngIndex) corner(k int) image.Point {
	return image.Pt(k%x.across()*(x.Shape.Width+1), k/x.across()*(x.Shape.Height+1))
}

func (x pngIndex) bounds() image.Rectangle {
	return image.Rect(0, 0, x.across()*(x.Shape.Width+1)-1, x.corner(len(x.Names)-1).Y+x.Shape.Height)
}

func (x pngIndex) cut(picture image.Image) Set {
	set := Set{Shape: x.Shape}
	for k, name := range x.Names {
		at := x.corner(k)
		state := x.Shape.paint(func(x, y int) bool { return luminance(picture.At(at.X+x, at.Y+y)) > 127 })
		set.Patterns = append(set.Patterns, Pattern{Name: CleanName(name), State: state})
	}
	return set
}

// readIndex walks a PNG's chunks for an index that fits the picture.
func readIndex(data *io.SectionReader, bounds image.Rectangle) (index pngIndex, ok bool) {
	var head [8]byte
	for at := int64(8); ; {
		if _, err := data.ReadAt(head[:], at); err != nil {
			return index, false
		}
		length := int64(binary.BigEndian.Uint32(head[:]))
		if string(head[4:]) == indexChunk {
			err := json.NewDecoder(io.NewSectionReader(data, at+8, length)).Decode(&index)
			return index, err == nil && len(index.Names) > 0 && CheckSize(index.Shape, len(index.Names)) == nil &&
				index.bounds() == bounds
		}
		at += length + 12
	}
}

func writePNG(w io.Writer, set Set) error {
	index := pngIndex{Shape: set.Shape}
	for _, p := range set.Patterns {
		index.Names = append(index.Names, p.Name)
	}
	if err := checkPixels(index.bounds().Dx(), index.bounds().Dy()); err != nil {
		return err
	}
	picture := image.NewPaletted(index.bounds(), color.Palette{color.Gray{Y: 96}, color.Black, color.White})
	for k, p := range set.Patterns {
		at := index.corner(k)
		for i := range p.State.Len() {
			shade := uint8(1)
			if p.State.On(i) {
				shade = 2
			}
			picture.SetColorIndex(at.X+i%set.Shape.Width, at.Y+i/set.Shape.Width, shade)
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	body, err := json.Marshal(index)
	if err != nil {
		return err
	}
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), indexChunk+string(body)...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	const endChunk = 12
	_, err = w.Write(slices.Insert(encoded.Bytes(), encoded.Len()-endChunk, chunk...))
	return err
}
