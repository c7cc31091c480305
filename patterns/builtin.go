package patterns

import (
	"context"
	"embed"
	"image"
	"slices"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"example.com/hopnet/hopfield"
)

// setFiles holds each built-in set but the alphabet and the stamps, as hopnet writes it.
//
//go:embed sets
var setFiles embed.FS

// BuiltinNames lists the built-in sets.
func BuiltinNames() []string {
	return []string{"letters", "classic", "shapes", "alphabet", "icons", "photos", Stamps, "film"}
}

// Builtin returns one of [BuiltinNames].
func Builtin(name string) (Set, bool) {
	switch name {
	case "alphabet":
		return alphabet(), true
	case Stamps:
		return cleanStamps(), true
	case "photos":
		return embedded("photos.png"), true
	}
	if !slices.Contains(BuiltinNames(), name) {
		return Set{}, false
	}
	return embedded(name + ".txt"), true
}

// embedded reads one of setFiles. The tests read them all, so it cannot fail.
func embedded(name string) Set {
	file, err := setFiles.Open("sets/" + name)
	if err != nil {
		panic(err)
	}
	set, _, err := Read(context.Background(), file, name, Options{})
	if err != nil {
		panic(err)
	}
	return set
}

// alphabet cuts A to Z from a 7x13 font, doubled and emboldened: at the font's
// own size, one or two noisy nodes make an O into a Q.
func alphabet() Set {
	set := Set{Shape: Shape{Width: 16, Height: 22}}
	for letter := 'A'; letter <= 'Z'; letter++ {
		box, mask, origin, _, _ := basicfont.Face7x13.Glyph(fixed.P(1, 10), letter)
		inked := func(x, y int) bool {
			pixel := image.Pt(x/2, y/2)
			at := pixel.Sub(box.Min).Add(origin)
			_, _, _, ink := mask.At(at.X, at.Y).RGBA()
			return pixel.In(box) && ink > 0
		}
		state := set.Shape.paint(func(x, y int) bool {
			return inked(x, y) || inked(x-1, y) || inked(x, y-1) || inked(x-1, y-1)
		})
		set.Patterns = append(set.Patterns, Pattern{Name: string(letter), State: state})
	}
	return set
}

// Random returns count patterns whose nodes are each on with probability activity.
func Random(shape Shape, count int, activity float64, seed hopfield.Seed) Set {
	set := Set{Shape: shape}
	for _, state := range hopfield.RandomPatterns(shape.Nodes(), count, activity, seed) {
		set.Patterns = append(set.Patterns, Pattern{State: state})
	}
	set.nameByNumber()
	return set
}
