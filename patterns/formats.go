package patterns

import (
	"archive/zip"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hopnet/patterns/internal/array"
	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/picture"
	"example.com/hopnet/patterns/internal/sheet"
	"example.com/hopnet/patterns/internal/source"
	"example.com/hopnet/patterns/internal/text"
	"example.com/hopnet/patterns/internal/xlsx"
)

// A format is one kind of file. It is read through sheets, is read as pictures, or is only recognised.
type format struct {
	name string
	// extensions are the usual ones. They never decide how a file is read. The first is the one that is written.
	extensions []string
	// matches is nil for a format that only differs from the next in how it is written.
	matches signature

	sheets   func(*input.File) ([]*sheet.Sheet, error)
	pictures picture.Decoder
	// advice says how to export a format that is not read.
	advice string

	write       func(io.Writer, sheet.Patterns) error
	writeMatrix WriteMatrix
	// drops lists what is not written.
	drops []Part
}

// A signature reports whether a file is of some format.
type signature func(*input.File) bool

// formats returns the table that sniffing, writing, messages and the manual follow. The first match wins.
func formats() []format {
	return []format{
		{name: "PNG", extensions: []string{".png"}, matches: startsWith("\x89PNG"),
			pictures: picture.PNG, write: picture.WritePNG},
		{name: "JPEG", extensions: []string{".jpg", ".jpeg"}, matches: startsWith("\xff\xd8"), pictures: picture.Plain},
		{name: "GIF", extensions: []string{".gif"}, matches: binaryWith("GIF8"), pictures: picture.GIF},
		{name: "BMP", extensions: []string{".bmp"}, matches: binaryWith("BM"), pictures: picture.Plain},
		{name: "TIFF", extensions: []string{".tif", ".tiff"}, matches: startsWith("II*\x00", "MM\x00*"),
			pictures: picture.TIFF},
		{name: "WebP", extensions: []string{".webp"}, matches: hasAt(8, "WEBPVP8"), pictures: picture.WebP},
		{name: "Netpbm", extensions: []string{".pbm", ".pgm", ".ppm", ".pnm"}, matches: picture.IsNetpbm,
			pictures: picture.Netpbm},
		{name: "NumPy array", extensions: []string{".npy"}, matches: startsWith(array.NpyMagic),
			sheets: array.ReadNpy, write: array.WriteNpy, writeMatrix: array.WriteNpyMatrix,
			drops: []Part{Names, Classes}},
		{name: "NumPy archive", extensions: []string{".npz"}, matches: zipWith(".npy"), sheets: array.ReadNpz},
		{name: "Excel workbook", extensions: []string{".xlsx"}, sheets: xlsx.Read,
			matches: zipWith("xl/workbook.xml", "[Content_Types].xml", "docProps/", "xl/")},
		{name: "IDX", extensions: []string{"-ubyte", ".idx"}, matches: array.IsIDX, sheets: readIDX},

		{name: "MATLAB .mat", matches: either(startsWith("MATLAB 5.0 MAT", "MATLAB 7.3 MAT"), isOctaveArray),
			advice: "writematrix(X, 'patterns.csv')"},
		{name: "Matrix Market", matches: startsWith("%%MatrixMarket"),
			advice: "numpy.save('patterns.npy', scipy.sparse.coo_array(scipy.io.mmread(path)).toarray())"},
		{name: "pickle", matches: startsWith("\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05", "cnumpy", "(lp", "(dp"),
			advice: "numpy.save('patterns.npy', X)"},
		{name: "PyTorch", matches: zipWith("data.pkl"), advice: "numpy.save('patterns.npy', X.numpy())"},
		{name: "HDF5", matches: startsWith("\x89HDF"), advice: "numpy.save('patterns.npy', h5py.File(path)['X'][:])"},
		{name: "Parquet", matches: binaryWith("PAR1"), advice: "pandas.read_parquet(path).to_csv('patterns.csv')"},
		{name: "R data", matches: binaryWith("RDX2\n", "RDX3\n", "X\n\x00"), advice: "write.csv(X, 'patterns.csv')"},
		{name: "Jupyter notebook", matches: isNotebook, advice: "jupyter nbconvert --to script"},
		{name: "Excel .xls or OpenDocument", matches: either(startsWith("\xd0\xcf\x11\xe0"), zipWith("content.xml")),
			advice: "File > Save As, and .xlsx or CSV"},
		{name: "HEIC, AVIF, SVG or PDF", matches: either(hasAt(4, "ftyp"), startsWith("%PDF-", "<svg"), isSVG),
			advice: "any picture editor, as PNG"},
		{name: "zip, tar, bzip2, xz or zstd", matches: isOtherArchive, advice: "an unpacker, and open what comes out"},

		{name: "CSV", extensions: []string{".csv", ".tsv"}, sheets: readText,
			write: text.WriteCSV, writeMatrix: text.WriteCSVMatrix, drops: []Part{Colours}},
		{name: "JSON", extensions: []string{".json", ".jsonl"}, sheets: readText},
		{name: "source code", extensions: []string{".py", ".m", ".c", ".h", ".cpp", ".java", ".js", ".r"},
			sheets: readText},
		{name: "art and tables", extensions: []string{".txt", ".dat", ".data", ".pat"}, matches: isText,
			sheets: readText, write: text.WriteArt, drops: []Part{Classes, Greys, Colours}},
	}
}

func startsWith(magics ...string) signature {
	return func(in *input.File) bool {
		return slices.ContainsFunc(magics, func(magic string) bool { return strings.HasPrefix(in.Head, magic) })
	}
}

// binaryWith is for a magic that could also begin a text.
func binaryWith(magics ...string) signature {
	return func(in *input.File) bool { return startsWith(magics...)(in) && !isText(in) }
}

func hasAt(offset int, magic string) signature {
	return func(in *input.File) bool {
		return strings.HasPrefix(in.Head[min(offset, len(in.Head)):], magic) && !isText(in)
	}
}

func either(tests ...signature) signature {
	return func(in *input.File) bool {
		return slices.ContainsFunc(tests, func(test signature) bool { return test(in) })
	}
}

const zipMagic = "PK\x03\x04"

// zipWith returns the test for a zip archive in which the name of some file has an ending.
// One that is cut short has no list of files, so there the ending or another sign must show near its start.
func zipWith(ending string, signs ...string) signature {
	return func(in *input.File) bool {
		if !strings.HasPrefix(in.Head, zipMagic) {
			return false
		}
		archive, err := zip.NewReader(in.Data, in.Data.Size())
		if err != nil {
			shows := func(sign string) bool { return strings.Contains(in.Head, sign) }
			return shows(ending) || slices.ContainsFunc(signs, shows)
		}
		return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasSuffix(f.Name, ending) })
	}
}

func isText(in *input.File) bool {
	return !strings.Contains(in.Head, "\x00") || startsWith("\xff\xfe", "\xfe\xff")(in)
}

// isOctaveArray knows what Octave saves as text, except for plain matrices, which are tables under comments.
func isOctaveArray(in *input.File) bool {
	areMatrices := strings.Count(in.Head, "# type: matrix") == strings.Count(in.Head, "# type:")
	return startsWith("# Created by Octave")(in) && (!areMatrices || strings.Contains(in.Head, "# ndims:"))
}

func isNotebook(in *input.File) bool {
	return startsWith("{")(in) && strings.Contains(in.Head, `"cell_type"`)
}

func isSVG(in *input.File) bool { return startsWith("<?xml")(in) && strings.Contains(in.Head, "<svg") }

func isOtherArchive(in *input.File) bool {
	const tarMagicAt = 257
	return either(startsWith(zipMagic, "\xfd7zXZ", "\x28\xb5\x2f\xfd"), hasAt(tarMagicAt, "ustar"))(in) ||
		strings.HasPrefix(in.Head, "BZh") && strings.Contains(in.Head, "1AY&SY")
}

// An unreadError refuses a file for its format alone.
type unreadError struct{ message string }

func (e *unreadError) Error() string { return e.message }

// sniff returns the format of a file that can be read.
func sniff(in *input.File) (format, error) {
	var readable []string
	for _, f := range formats() {
		matches := f.matches != nil && f.matches(in)
		switch {
		case matches && f.advice != "":
			return f, &unreadError{fmt.Sprintf("hopnet does not read %s files; export it with %s", f.name, f.advice)}
		case matches:
			return f, nil
		case f.advice == "":
			readable = append(readable, f.name)
		}
	}
	return format{}, &unreadError{"it is not a format that hopnet reads, which are " +
		strings.Join(readable, ", ") + " in UTF-8"}
}

// Readable reports whether a file's name suggests that it holds patterns.
func Readable(path string) bool {
	name := strings.TrimSuffix(strings.ToLower(path), ".gz")
	endsName := func(extension string) bool { return strings.HasSuffix(name, extension) }
	return slices.ContainsFunc(formats(), func(f format) bool { return slices.ContainsFunc(f.extensions, endsName) })
}

func readText(f *input.File) ([]*sheet.Sheet, error) {
	t := text.New(f)
	if source.Detect(t) {
		return source.Read(t)
	}
	s, err := t.Read()
	return []*sheet.Sheet{s}, err
}
