package patterns_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/hopnet/patterns"
)

func ExampleRead() {
	const script = `
tee = [[1, 1, 1], [0, 1, 0]]
ell = [[1, 0, 0], [1, 1, 1]]
print(tee[0])`
	set, _, err := patterns.Read(context.Background(), strings.NewReader(script), "lab.py", patterns.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := patterns.WriteText(os.Stdout, set); err != nil {
		log.Fatal(err)
	}
	// Output:
	// tee
	// ###
	// .#.
	//
	// ell
	// #..
	// ###
}

func ExampleOpen() {
	set, _, err := patterns.Open(context.Background(), []string{"photos"}, nil, patterns.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(set.Patterns), set.Shape, set.Patterns[0].Name, set.HasGreys())
	// Output: 8 48x48 cat true
}

func ExampleAmbiguousError() {
	const block = "1 0\n0 1\n1 1\n0 0\n1 0\n1 0"
	_, _, err := patterns.Read(context.Background(), strings.NewReader(block), "block.txt", patterns.Options{})
	if ambiguous, ok := errors.AsType[*patterns.AmbiguousError](err); ok {
		for _, reading := range ambiguous.Readings {
			fmt.Printf("%-17s %s\n", reading.Flags, reading.Meaning)
		}
	}
	// Output:
	// --shape 2x2       3 stacked grids of 2x2
	// --layout rows     6 patterns of 2x1 in rows
	// --layout columns  2 patterns of 2x3 in columns
	// --shape 2x6       1 pattern of 2x6
}

func ExampleDamage_Apply() {
	set, _ := patterns.Builtin("shapes")
	damage := patterns.Damage{Mask: patterns.Mask{Side: patterns.Right, Share: 0.4}}
	cue := damage.Apply(set.Shape, set.Patterns[0].Sample(), 1)
	fmt.Println(strings.Join(set.Shape.Art(cue), "\n"))
	// Output:
	// #..??
	// .#.??
	// ..#??
	// .#.??
	// #..??
}
