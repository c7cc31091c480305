package model

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAPuzzleIsFoundSteppedAndSaved(t *testing.T) {
	d := start(t).keys(":queens space 6 enter").shows("6 queens: a queen in each row", "0 of 6 queens", "Weights")
	d.keys("f").shows("input +0.9", "turns on", "♛", "temperature 0.25").keys(",").shows("0 of 6 queens")
	d.keys("S").shows("a puzzle has none").keys("tab tab").shows("Settings").keys("esc")
	d.keys("space").wait(12*time.Second).shows("solved 6 queens", "SOLVED", "no clash")

	path := filepath.Join(t.TempDir(), "tour.hopnet")
	d.keys(":salesman space 7 enter n pgdown pgdown s").paste(path).keys("enter").shows("saved").keys("esc")
	if reopened := start(t, path).screen(); reopened != d.screen() {
		t.Errorf("it was saved as\n%s\nand reopens as\n%s", d.screen(), reopened)
	}
	d.keys("end").shows("found a tour of length", "temperature 0 ").keys("p").shows("letters").lacks("anneal")
}

func TestASudokuShowsItsClashesAndKeepsItsGivens(t *testing.T) {
	d := start(t).keys(":sudoku enter").shows("36 of 81 digits", "clamp")
	d.keys("pgdown pgdown").shows("×", "clash").keys("end").shows("solved a sudoku with 36 givens")
}

func TestOnesOwnPuzzleIsTypedOrNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cities.csv")
	if err := os.WriteFile(path, []byte("0,0\n3,0\n3,4\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	d := start(t).keys(":sudoku space").paste("12" + strings.Repeat(".", 79)).keys("enter").shows("with 2 givens")
	d.keys(":max-sweeps space 7 enter :anneal space off enter").shows("max-sweeps 7").lacks("0.3:0.22")
	d.keys("p").shows("letters").lacks("max-sweeps 7")
	d.keys(":salesman space").paste(path).keys("enter end").shows("found a tour of length 12")
}

func TestTheExerciseSheetsSettingsAreTyped(t *testing.T) {
	d := start(t, "random", "nodes=3", "count=1").keys(":order space 3 space 1 enter .").shows("order 3,1")
	d.keys(":thresholds space 9 space 9 enter").shows("that is 2 for 3 nodes")
	d.keys(":thresholds space -9 space 9 space 9 enter b .").shows("node 3", "stays off")
	d.keys(".").shows("2 steps", "= +").keys("p").shows("letters").lacks("order")
}
