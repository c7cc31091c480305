package model

import (
	"strings"
	"testing"
	"time"

	"example.com/hopnet/internal/lesson"
	"example.com/hopnet/view"
)

// checkCaption looks for all of a caption's words on the screen, and for each of its claims outside the caption.
func (d *driver) checkCaption(words string) {
	d.Helper()
	_, body := d.env.bodySize()
	lines := strings.Split(d.screen(), "\n")
	status := len(lines) - 2
	if d.env.topCaption().Brief {
		status++
	}
	caption := strings.Fields(strings.Join(lines[2+body:status], " "))
	if want := strings.NewReplacer("`", "", "{", "", "}", "").Replace(words); strings.Join(caption, " ") != want {
		d.Fatalf("the caption is not %q:\n%s", want, d.screen())
	}
	rest := strings.Join(lines[:1+body], "\n") + lines[status]
	for _, claim := range lesson.Marks.FindAllString(words, -1) {
		if claim[0] == '{' && !strings.Contains(rest, claim[1:len(claim)-1]) {
			d.Fatalf("the screen does not bear out %s:\n%s", claim, d.screen())
		}
	}
}

// follow presses the keys that a task names, as often as it says.
func (d *driver) follow(task string) {
	for _, at := range lesson.Marks.FindAllStringIndex(task, -1) {
		times := 1
		if strings.HasPrefix(task[at[1]:], " twice") {
			times = 2
		} else if strings.HasPrefix(task[at[1]:], " three times") {
			times = 3
		}
		if task[at[0]] == '`' {
			keys := strings.ReplaceAll(strings.ToLower(task[at[0]+1:at[1]-1]), " ", " space ")
			d.keys(strings.Repeat(keys+" ", times)).wait(time.Minute)
		}
	}
}

func TestEachLessonDoesWhatItSays(t *testing.T) {
	for _, size := range [][2]int{{80, 23}, {view.MinWidth, view.MinHeight}} {
		config := configure(t)
		config.Mode = Tour
		d := drive(t, config, size[0], size[1])
		for _, l := range lesson.Lessons {
			for done, task := range l.Tasks {
				d.shows(l.Title).checkCaption(d.bench.tour.progress.Words())
				if d.bench.tour.progress.Done != done {
					t.Fatalf("%s: %d tasks are done, want %d:\n%s",
						l.Title, d.bench.tour.progress.Done, done, d.screen())
				}
				d.follow(task.Do)
			}
			d.checkCaption(d.bench.tour.progress.Words())
			if !d.bench.tour.takesEnter() {
				t.Fatalf("%s did not reach its question:\n%s", l.Title, d.screen())
			}
			d.keys("enter").checkCaption(d.bench.tour.progress.Words())
			d.keys("enter")
		}
		d.shows("The tour is over", "letters")
	}
}

func TestTheWeightOfTheSecondLesson(t *testing.T) {
	d := start(t).keys("G >").shows("nodes 3 and 1")
	before := d.session.Network().Memory.Weights()
	after := d.keys("e space space space").shows("2/13").session.Network().Memory.Weights()
	if before.Weight(0, 2) != 0 || after.Weight(0, 2) != 2 {
		t.Errorf("the weight went from %g to %g", before.Weight(0, 2), after.Weight(0, 2))
	}
	for cell := range 9 {
		if i, j := 1+cell/3, 1+cell%3; before.Weight(i, j) != after.Weight(i, j) {
			t.Errorf("weight %d,%d changed", i+1, j+1)
		}
	}
	d.keys("n >").shows("unsaved").keys("esc u")
	d.keys("<").shows("2/13").keys("<").shows("1/13").keys("G").lacks("1/13")
}

func TestLessonsShowNothingThatTheyDeny(t *testing.T) {
	start(t).keys(": lesson space 6 enter i").shows("═ inverse of H ═", "╌ H -4896").lacks("differ")
	start(t).keys(": lesson space 2 enter").shows("both are stable").keys("e space").shows("stable").lacks("unstable")
	start(t).keys(": lesson space 5 enter").shows("20 unknown").lacks("differ")
	start(t).keys(": memory space moves enter tab tab").shows("12/13", "crescent leads to").lacks("energy").lacks("#1")
}

func TestOtherPatternsEndTheTour(t *testing.T) {
	start(t, "shapes").keys("G p").shows("hopnet  alphabet ").lacks("binary").lacks("1/13")
	start(t).keys("G > > N 4x4 enter").shows("type :lesson 3").lacks("3/13")
}

func TestTheDemoLoopsAndHandsOver(t *testing.T) {
	config := configure(t)
	config.Mode = Demo
	d := drive(t, config, 80, 24)
	for number := range len(lesson.Scenes) + 1 {
		began := d.now
		scene := d.env.stack.top().(*demo)
		d.shows(lesson.Scenes[number%len(lesson.Scenes)].Title).checkCaption(scene.words())
		for scene.after == "" {
			d.wait(time.Second / 10)
			if d.now-began > 15*time.Second {
				t.Fatalf("the scene takes over 15 s:\n%s", d.screen())
			}
		}
		d.checkCaption(scene.words())
		d.wait(readingTime + time.Second)
	}
	d.keys("q").wait(time.Minute).shows("The workbench is yours", "PAUSED")
}

func TestADemoOfOwnPatternsSaysWhatHappened(t *testing.T) {
	config := configure(t, "alphabet", "rule=hebb")
	config.Mode = OwnDemo
	d := drive(t, config, 80, 24).shows("holds 26 patterns", "This is A, 62 nodes flipped")
	for scene := d.env.stack.top().(*demo); scene.after == ""; {
		d.wait(time.Second)
	}
	d.shows("It reached a spurious state").wait(readingTime+time.Second).shows("2/12", "left half of A")
}
