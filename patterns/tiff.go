package patterns

import (
	"encoding/binary"
	"image"
	"io"
)

// The tags and values of TIFF 6.0 that matter here and that the decoder does not expose.
const (
	tiffEntryBytes = 12

	tiffCompressionTag = 259
	tiffFaxGroup3      = 3
	tiffFaxGroup4      = 4

	tiffPhotometricTag = 262
	tiffBlackIsZero    = 1
)

// tiffPage describes the first page of a TIFF file.
type tiffPage struct {
	isFax       bool
	blackIsZero bool
	hasNext     bool
}

func firstTIFFPage(file io.ReaderAt) tiffPage {
	field := func(offset int64) []byte {
		data := make([]byte, 4)
		_, _ = file.ReadAt(data, offset) // Zeros stand for what is missing, and the decoder reports it.
		return data
	}
	var order binary.ByteOrder = binary.BigEndian
	if field(0)[0] == 'I' {
		order = binary.LittleEndian
	}
	var page tiffPage
	directory := int64(order.Uint32(field(4)))
	entry := directory + 2
	for range order.Uint16(field(directory)) {
		value := order.Uint16(field(entry + 8))
		switch order.Uint16(field(entry)) {
		case tiffCompressionTag:
			page.isFax = value == tiffFaxGroup3 || value == tiffFaxGroup4
		case tiffPhotometricTag:
			page.blackIsZero = value == tiffBlackIsZero
		}
		entry += tiffEntryBytes
	}
	page.hasNext = order.Uint32(field(entry)) != 0
	return page
}

// readTIFF reads the first page, and says so if there are more.
func readTIFF(r *reading) (Set, error) {
	picture, err := r.decodePicture()
	if err != nil {
		return Set{}, err
	}
	page := firstTIFFPage(r.data)
	if page.hasNext {
		r.notef("read only its first page; save each page as a file to have them all")
	}
	// The decoder takes a fax page's zeros for white whatever its tag says. Pillow writes them as black.
	if fax, isGrey := picture.(*image.Gray); isGrey && page.isFax && page.blackIsZero {
		for i, grey := range fax.Pix {
			fax.Pix[i] = ^grey
		}
	}
	return r.setOf(picture), nil
}
