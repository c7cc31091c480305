package hopfield

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestNoise(t *testing.T) {
	s := RandomState(100_003, 0.5, 1)
	if !s.Noisy(0, 2).Equal(s) || !s.Noisy(1, 2).Equal(s.Inverse()) {
		t.Error("no noise must change nothing, and full noise must invert")
	}
	some, more := s.Noisy(0.2, 2), s.Noisy(0.3, 2)
	few, many, between := some.Distance(s), more.Distance(s), more.Distance(some)
	if !near(float64(few)/100_003, 0.2, 0.005) || many != few+between {
		t.Errorf("20%% flips %d, 30%% flips %d, and they differ at %d", few, many, between)
	}
}

func TestPickTakesExactlySoMany(t *testing.T) {
	some, more := Seed(1).Pick(100, 10), Seed(1).Pick(100, 30)
	if some.Active() != 10 || more.Active() != 30 || some.Distance(more) != 20 || Seed(1).Pick(5, 9).Active() != 5 {
		t.Errorf("picked\n%s and\n%s", some, more)
	}
}

func TestMisuseOfAStatePanics(t *testing.T) {
	short, long := NewState(5), NewState(9)
	for name, misuse := range map[string]func(){
		"Flip":     func() { short.Flip(5) },
		"Set":      func() { short.Set(-1, true) },
		"On":       func() { short.On(63) },
		"Overlap":  func() { short.Overlap(long) },
		"Distance": func() { Sample{State: short, Unknown: short}.Distance(long) },
		"Masked":   func() { Sample{State: short}.Masked(long) },
		"Classify": func() { Classify([]State{short}, long) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, "a state of 5 nodes") {
					t.Errorf("got %s", message)
				}
			}()
			misuse()
		})
	}
}

func TestAStateIsAJSONString(t *testing.T) {
	data, err := json.Marshal(states(t, "#..#", ""))
	check(t, err)
	var back []State
	check(t, json.Unmarshal(data, &back))
	if string(data) != `["#..#",""]` || !slices.EqualFunc(back, states(t, "#..#", ""), State.Equal) {
		t.Errorf("wrote %s, and read %v", data, back)
	}
	if json.Unmarshal([]byte(`["#x"]`), &back) == nil {
		t.Error("read a state with an x in it")
	}
}

func TestDamageToASampleKeepsItsFormsInStep(t *testing.T) {
	s := states(t, "##..", ".##.", "#.##", "..#.", "#...")
	whole := Sample{State: s[0], Levels: Levels{255, 200, 100, 0}}
	masked := whole.Masked(s[1])
	want := Sample{State: s[4], Levels: Levels{255, 0, 0, 0}, Unknown: s[1]}
	if !masked.Equal(want) || masked.Equal(whole) {
		t.Errorf("masked: %v", masked)
	}
	if got, want := whole.Flipped(s[1]), (Levels{255, 55, 155, 0}); !slices.Equal(got.Levels, want) {
		t.Errorf("flipped: %v", got)
	}
	inverse := masked.Inverse()
	if inverse.State.String() != "...#" || !slices.Equal(inverse.Levels, Levels{0, 0, 0, 255}) {
		t.Errorf("the inverse of the known nodes: %v", inverse)
	}
	if masked.Distance(s[2]) != 1 || masked.Overlap(s[0]) != 0.5 || masked.Overlap(s[3]) != 0 {
		t.Errorf("distance %d, overlap %g", masked.Distance(s[2]), masked.Overlap(s[0]))
	}
	if whole.HasUnknown() || whole.Level(1) != 200.0/255 || !whole.Noisy(0.5, 3).State.Equal(s[0].Noisy(0.5, 3)) {
		t.Errorf("the original has changed, or takes other noise than its state: %v", whole)
	}
}
