package patterns

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"example.com/hopnet/patterns/internal/array"
)

func npyFile(dtype, fortran, shape, values string) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", dtype, fortran, shape)
	return array.NpyMagic + "\x01\x00" + string([]byte{byte(len(header)), 0}) + header + values
}

func npzFile(t testing.TB, namesAndFiles ...string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(namesAndFiles); i += 2 {
		w, err := archive.Create(namesAndFiles[i] + ".npy")
		must(t, err)
		_, err = io.WriteString(w, namesAndFiles[i+1])
		must(t, err)
	}
	must(t, archive.Close())
	return file.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// picture draws ##./.#. in blocks of the given side.
func picture(t testing.TB, encode func(io.Writer, image.Image) error, side int, on, off color.Color) string {
	m := image.NewNRGBA(image.Rect(0, 0, 3*side, 2*side))
	for y := range 2 * side {
		for x := range 3 * side {
			if m.Set(x, y, off); "##..#."[y/side*3+x/side] == '#' {
				m.Set(x, y, on)
			}
		}
	}
	var file bytes.Buffer
	must(t, encode(&file, m))
	return file.String()
}

func binaryFiles(t testing.TB) map[string][2]string {
	const one, stack = "f=##./.#.", "\x01\x01\x00\x00\x01\x00\x00\x00\x01\x01\x01\x01"
	toJPEG := func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }
	toGIF := func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }
	return map[string][2]string{
		"plain PBM":       {"P1\n# made by hand\n3 2\n001\n1 0 1", one},
		"raw PBM":         {"P4 3 2\n\x20\xa0", one},
		"plain PGM":       {"P2\r\n3 2\r\n15\r\n15 14 0 1 12 0\r\n", one},
		"16-bit PGM":      {"P5 3 2 1000\n\x03\x00\x03\x00\x00\x00\x00\x10\x03\x00\x00\x00", one},
		"dark 16-bit PGM": {"P2 3 2 65535 200 200 10 10 200 10", one},
		"PNG":             {picture(t, png.Encode, 1, color.White, color.Black), one},
		"dim PNG":         {picture(t, png.Encode, 4, color.Gray{Y: 60}, color.Gray{Y: 20}), one},
		"dark ink":        {picture(t, png.Encode, 1, color.Transparent, color.Black), one},
		"light ink":       {picture(t, png.Encode, 1, color.White, color.Transparent), one},
		"JPEG":            {picture(t, toJPEG, 8, color.White, color.Black), one},
		"GIF":             {picture(t, toGIF, 2, color.White, color.Black), one},
		"BMP":             {picture(t, bmp.Encode, 2, color.White, color.Black), one},
		"npy":             {npyFile("|b1", "False", "(2, 2, 3)", stack), two},
		"npy rows":        {npyFile("|u1", "False", "(2, 6)", stack), two},
		"npy channel":     {npyFile("|i1", "False", "(2, 2, 3, 1)", stack), two},
		"npy columns":     {npyFile("|u1", "False", "(2, 6, 1)", stack), two},
		"npy picture":     {npyFile("|u1", "False", "(2, 3, 1)", stack[:6]), "1=##./.#."},
		"npy Fortran":     {npyFile("|u1", "True", "(2, 6)", "\x01\x00\x01\x00\x00\x01\x00\x01\x01\x01\x00\x01"), two},
		"npy big-endian":  {npyFile(">i2", "False", "(6,)", "\x00\x01\x00\x01\xff\xff\xff\xff\x00\x01\xff\xff"), "1=##./.#."},
		"npz and labels":  {npzFile(t, "y", npyFile("|u1", "False", "(2,)", "\x01\x02"), "x", npyFile("|u1", "False", "(2, 2, 3)", stack)), two},
		"npz of grids": {
			npzFile(t, "A", npyFile("|u1", "False", "(2, 3)", stack[:6]), "B", npyFile("|u1", "False", "(2, 3)", stack[6:])), twoNamed,
		},
	}
}

func TestBinaryFormats(t *testing.T) {
	for name, c := range binaryFiles(t) {
		set, _, err := Read(t.Context(), strings.NewReader(c[0]), "f", threeByTwo)
		if got := describe(set); err != nil || got != c[1] {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c[1])
		}
		if _, _, err := Read(t.Context(), strings.NewReader(c[0][:len(c[0])-4]), "f", threeByTwo); err == nil && name != "GIF" {
			t.Errorf("%s: accepted a file that was cut short", name)
		}
	}
}

func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, content := range files {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	return folder
}

func TestFolderIsOrderedAndScaledToTheCommonestSize(t *testing.T) {
	sized := func(side int) string { return picture(t, png.Encode, side, color.White, color.Black) }
	folder := folderOf(t, map[string]string{"10.png": sized(1), "2.png": sized(1), "1.png": sized(5), "README.txt": "notes", ".hidden.png": ""})
	set, notices, err := Open(t.Context(), []string{folder}, nil, Options{})
	if want := "1=##./.#. 2=##./.#. 10=##./.#."; err != nil || describe(set) != want || len(notices) != 2 {
		t.Errorf("got %q, %q, %v; want %q", describe(set), notices, err, want)
	}
	large, _, err := Read(t.Context(), strings.NewReader(sized(200)), "f", Options{})
	if err != nil || large.Shape != (Shape{256, 171}) {
		t.Errorf("600x400 became %v, %v", large.Shape, err)
	}
}

func TestLoadNamesTheFileThatDoesNotFit(t *testing.T) {
	folder := folderOf(t, map[string]string{"a.txt": "##\n..", "b.txt": "###\n...", "huge.csv": ""})
	a, b, huge := filepath.Join(folder, "a.txt"), filepath.Join(folder, "b.txt"), filepath.Join(folder, "huge.csv")
	must(t, os.Truncate(huge, MaxFileBytes+1))
	for _, c := range []struct {
		paths   []string
		options Options
		want    string
	}{
		{[]string{a, b}, Options{}, "b.txt: its patterns are 3x2"},
		{[]string{a}, Options{Memory: Shape{3, 2}}, "a.txt: the cue is 2x2"},
		{[]string{a + "x"}, Options{}, "a.txtx: no such file"},
		{[]string{huge}, Options{}, "512 MB"},
		{[]string{t.TempDir()}, Options{}, "no pictures"},
	} {
		if _, _, err := Open(t.Context(), c.paths, nil, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// FuzzBinary covers Netpbm, NumPy and the index in a PNG.
func FuzzBinary(f *testing.F) {
	for _, c := range binaryFiles(f) {
		f.Add([]byte(c[0]))
	}
	var indexed bytes.Buffer
	must(f, writePNG(&indexed, Random(Shape{3, 2}, 3, 0.5, 1)))
	f.Add(indexed.Bytes())
	f.Add([]byte(strings.ReplaceAll(npyFile("b1", "False", "(2,)", "\x00\x01"), "'b1'", "b1")))
	f.Fuzz(func(t *testing.T, data []byte) { checkRead(t, data, Options{}) })
}
