package patterns

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"regexp"
)

// pnmHeader matches the kind, width and height of PBM, PGM and PPM. Comments may stand between them.
var pnmHeader = regexp.MustCompile(`^P([1-6])(?:\s|#[^\r\n]*[\r\n])+([1-9]\d*)(?:\s|#[^\r\n]*[\r\n])+([1-9]\d*)(?:\r\n|\s|#[^\r\n]*[\r\n])`)

var errPNM = errors.New("its pixels end early, or one is not a number in range; save the picture again")

// A pnmReader reads the samples of a Netpbm picture.
type pnmReader struct {
	*bufio.Reader
	plain bool
	white int
	err   error
}

func (in *reading) readPNM(head string) (Set, error) {
	m := pnmHeader.FindStringSubmatch(head)
	kind, width, height, start := wholeNumber(m[1]), wholeNumber(m[2]), wholeNumber(m[3]), len(m[0])
	if err := checkPixels(width, height); err != nil {
		return Set{}, err
	}
	if int64(width*height/8) > in.data.Size() {
		return Set{}, errPNM
	}
	if packed := int64((width + 7) / 8 * height); kind == 4 && in.data.Size()-int64(start) == packed-1 && head[start-2] == '\r' {
		start-- // The line feed is the first byte of pixels.
	}
	r := pnmReader{Reader: bufio.NewReader(io.NewSectionReader(in.data, int64(start), in.data.Size())), plain: kind <= 3, white: 1}
	picture := image.NewGray16(image.Rect(0, 0, width, height))
	if kind%3 != 1 {
		if r.white = r.number(5); r.white < 1 || r.white > 65535 {
			return Set{}, fmt.Errorf("its greatest grey is %d, not from 1 to 65535; save the picture again", r.white)
		}
		r.next()
	}
	var packed byte
	for i := 0; i < width*height && r.err == nil; i++ {
		var grey color.Gray16
		switch kind {
		case 1: // In a bitmap, 1 is black.
			grey.Y = ^r.scale(r.number(1))
		case 4:
			if packed <<= 1; i%width%8 == 0 {
				packed = r.next()
			}
			grey.Y = ^r.scale(int(packed >> 7))
		case 2, 5:
			grey.Y = r.sample()
		default:
			grey = color.Gray16Model.Convert(color.RGBA64{r.sample(), r.sample(), r.sample(), math.MaxUint16}).(color.Gray16)
		}
		picture.SetGray16(i%width, i/width, grey)
	}
	if r.err != nil {
		return Set{}, errPNM
	}
	return in.reduce(picture), nil
}

func (r *pnmReader) next() byte {
	b, err := r.ReadByte()
	if err != nil {
		r.err = err
	}
	return b
}

// number passes blanks and comments, and reads at most so many digits.
func (r *pnmReader) number(digits int) int {
	b := r.next()
	for inComment := false; r.err == nil && (inComment || b <= ' ' || b == '#'); b = r.next() {
		inComment = b == '#' || inComment && b != '\n' && b != '\r'
	}
	if b < '0' || b > '9' {
		r.err = errPNM
	}
	value := int(b - '0')
	for range digits - 1 {
		if ahead, err := r.Peek(1); err != nil || ahead[0] < '0' || ahead[0] > '9' {
			break
		}
		value = 10*value + int(r.next()-'0')
	}
	return value
}

func (r *pnmReader) sample() uint16 {
	switch {
	case r.plain:
		return r.scale(r.number(9))
	case r.white > 255:
		return r.scale(int(r.next())<<8 | int(r.next()))
	}
	return r.scale(int(r.next()))
}

func (r *pnmReader) scale(value int) uint16 {
	if value > r.white {
		r.err = errPNM
	}
	return uint16(value * math.MaxUint16 / r.white)
}
