package lesson

import (
	"fmt"
	"strings"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// A Scene is one recall that plays by itself.
type Scene struct {
	Title string
	Stage Stage
	// Before is the caption until the run stops, and After from then on.
	// Where the end is not known beforehand, After is "" and the verdict takes its place.
	Before, After string
}

// Scenes are the built-in demonstration, in order.
var Scenes = []Scene{
	{
		Title: "A memory that repairs",
		Stage: Stage{Set: "letters"},
		Before: "Five letters are stored in the weights between 100 nodes. This H is damaged. " +
			"One at a time, each node follows the vote of the others.",
		After: "Every flip lowered the energy, and the net came to rest on a stored pattern: it {recalled H}.",
	},
	{
		Title: "Nodes vote",
		Stage: Stage{
			Set: "six nodes", Art: "A\n###...\n\nB\n#.#.#.\n\nC\n##.##.", Pattern: 2, Cue: ".#.#..",
			Settings: settings.Values{"rule": "hebb"},
			View:     workspace.View{Focus: "weights", Weights: "wiring", Zoomed: true},
		},
		Before: "Up close, in a net of six nodes. Each in turn adds up the others' votes, " +
			"each a value times a weight, and follows the sum.",
		After: "No vote would change a node now, so the net is at rest: it {recalled C}.",
	},
	{
		Title:  "Rolling downhill",
		Stage:  Stage{Set: "letters", View: workspace.View{Focus: "energy", Energy: "landscape", Zoomed: true}},
		Before: "Every state has an energy, and each stored pattern is a valley. The marble is the damaged H.",
		After:  "It can only roll down, so it ends in the nearest valley: it {recalled H}.",
	},
	{
		Title:  "Half is enough",
		Stage:  Stage{Set: "icons", Pattern: 1, Fragment: true},
		Before: "The same idea with 1,024 nodes. Only the left half of this picture is given.",
		After:  "It {recalled star}. The content is the address: a part brings back the whole.",
	},
	{
		Title:  "Through heavy noise",
		Stage:  Stage{Set: "icons", Settings: settings.Values{"noise": "35%", "update": "shuffled"}},
		Before: "A third of the nodes are wrong, and they are visited in random order.",
		After:  "Order does not matter much: it {recalled heart}.",
	},
	{
		Title:  "Damage",
		Stage:  Stage{Set: "letters", Take: "1-3", Settings: settings.Values{"rule": "hebb", "degrade": "75%"}},
		Before: "This net holds three letters, and is itself damaged: three quarters of its weights are cut.",
		After:  "It still {recalled H}. Each weight holds a little of each pattern, so none is essential.",
	},
	{
		Title:  "Too much to hold",
		Stage:  Stage{Set: "alphabet", Settings: settings.Values{"rule": "hebb"}},
		Before: "Hebb's rule is asked to hold 26 similar letters.",
		After:  "They run together: {0 of 26 are stable}.",
	},
	{
		Title:  "A better rule",
		Stage:  Stage{Set: "alphabet", Settings: settings.Values{"rule": "projection"}},
		Before: "The same letters and the same cue, stored by the projection rule.",
		After:  "Now {all 26 are stable}, and it {recalled A}.",
	},
	{
		Title:  "The modern net",
		Stage:  Stage{Set: "photos", Settings: settings.Values{"mask": "bottom:50%"}},
		Before: "The softmax memory keeps greys, and gives each pattern a share of the pull. Half of this is unknown.",
		After:  "It {recalled cat}. The same step is the attention of a transformer.",
	},
	{
		Title: "Naming a scan",
		Stage: Stage{Set: "stamps", Scan: true},
		Before: "Four of these stamps differ only in colour. This scan is crooked, dim and postmarked. " +
			"It is outlined and straightened, and then the net takes over.",
		After: "The postmark is gone, and the colour is the right one: it {recalled red}.",
	},
	{
		Title:  "A memory that moves",
		Stage:  Stage{Set: "film"},
		Before: "The sequence rule ties each pattern to the next. From one noisy frame, the net plays its film.",
		After:  "Every frame came {in order}, each the nearest to the state in its turn.",
	},
}

// mostOwnScenes keeps the loop over a large set to a few minutes.
const mostOwnScenes = 12

// ScenesFor makes a demonstration of the user's own cues or, if they have none, of
// their patterns: some from damage and some from a half, spread over the whole set. There must be patterns.
func ScenesFor(ws workspace.Workspace) []Scene {
	stored := fmt.Sprintf("The net has %s, and holds %s.",
		report.Count(ws.Set.Shape.Nodes(), "node"), report.Count(len(ws.Set.Patterns), "pattern"))
	var scenes []Scene
	add := func(ws workspace.Workspace, title, cue string) {
		scenes = append(scenes, Scene{Title: title, Stage: Stage{Own: &ws}, Before: stored + " " + cue})
	}
	if count := min(len(ws.Cues), mostOwnScenes); count > 0 {
		for i := range count {
			own := ws.WithOwnCue(i * len(ws.Cues) / count)
			add(own, "Your cue", "The cue is "+unmarked(report.Cue(own, own.Prepared()))+".")
		}
		return scenes
	}
	count := min(len(ws.Set.Patterns), mostOwnScenes/2)
	for i := range count {
		damaged := ws.WithCue(ws.DamagedCue(i * len(ws.Set.Patterns) / count))
		cue := unmarked(report.Cue(damaged, damaged.Prepared()))
		add(damaged, "Undoing damage", "This is "+cue+". Each node follows the others.")
		half := damaged
		for range 1 + i%int(workspace.TopHalf) {
			half = half.WithCue(half.FragmentCue())
		}
		add(half, "From a half", "Only the "+unmarked(half.Cue.Label)+" is given. The rest is unknown.")
	}
	return scenes
}

// unmarked keeps a user's text from being read as marks.
var unmarked = strings.NewReplacer("`", "'", "{", "(", "}", ")").Replace

// Conclusion is the caption of a scene that has no After: the run's summary, and any advice.
func Conclusion(summary, advice string) string {
	words := "It {" + unmarked(summary) + "}."
	if advice != "" {
		words += " Why: " + unmarked(advice) + "."
	}
	return words
}
