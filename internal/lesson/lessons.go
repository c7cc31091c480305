package lesson

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// Lessons are the tour, in order.
var Lessons = []Lesson{
	{
		Title: "Three nodes, by hand",
		Stage: Stage{
			Set: "three nodes", Art: "\"011\"\n.##", Cue: "##.", View: workspace.View{Weights: "wiring"},
			Settings: settings.Values{"rule": "hebb", "coding": "binary"},
		},
		Tasks: []Task{{
			Do: "This net stores off-on-on, and starts at on-on-off. Energy is minus the sum of the weights " +
				"between nodes that are on: -(-1), so {Energy 1}. Press `.` to update node 1.",
			Goal: Goal{Step: 1},
			See:  "Node 1 had {input -1} from node 2, so it turned off. No pair is on now: {Energy 0}.",
		}, {
			Do:   "Press `.` twice, for nodes 2 and 3.",
			Goal: Goal{Ending: recalls(0)},
			See:  "Node 3 joined node 2 across the weight +1: {Energy -1}, and the net has {recalled 011}.",
		}},
		Question: "Could an update ever raise the energy?",
		Answer: "No. A node flips only to agree with its input, and that lowers the energy or leaves it. " +
			"So the net rolls downhill, and must stop.",
	},
	{
		Title: "Where a weight comes from",
		Stage: Stage{
			Set: "four nodes", Art: "A\n##\n.#\n\nB\n#.\n##", View: workspace.View{Weights: "origin", Partner: 3},
			Settings: settings.Values{"rule": "hebb", "noise": "0"},
		},
		Tasks: []Task{{
			Do: "For each pair of nodes, Hebb adds +1 for a pattern in which they agree and -1 for one in which " +
				"they differ. Nodes 1 and 3 differ in A and agree in B, so their weight is 0. " +
				"Press `e` to edit A, and `Space` to flip node 1.",
			Goal: Goal{Edited: true},
			See:  "Now they agree in both, so the weight is {+2}. Only the weights of node 1 changed.",
		}},
		Question: "Why is the weight from 1 to 3 the same as that from 3 to 1?",
		Answer: "Node 1 agrees with node 3 exactly when node 3 agrees with node 1. " +
			"That symmetry is what gives the net an energy.",
	},
	{
		Title: "Undoing noise",
		Stage: Stage{Set: "letters"},
		Tasks: []Task{{
			Do: "Five letters are stored. This is H with about a fifth of its nodes flipped; those are marked. " +
				"Press `Space` and watch the energy.",
			Goal: Goal{Ending: recalls(0)},
			See:  "Each wrong node was outvoted by the others, and the energy fell to H's own line: {recalled H}.",
		}, {
			Do:   "Press `2` for J, `n` for noise, and `End` to skip ahead.",
			Goal: Goal{Step: 1, Ending: recalls(1)},
			See:  "The same weights have {recalled J}.",
		}},
		Question: "At what level of noise is there nothing left to recall?",
		Answer: "At 50%: the cue is then pure chance. Beyond that it looks like the inverse. " +
			"Later, `x` measures the whole curve.",
	},
	{
		Title: "The landscape",
		Stage: Stage{Set: "letters", View: workspace.View{Focus: "energy", Energy: "landscape", Zoomed: true}},
		Tasks: []Task{{
			Do: "Every state has an energy, so the states form a landscape, with a valley for each pattern. " +
				"This is a path across it. The marble is the noisy H, and it {rolls downhill}. Press `Space`.",
			Goal: Goal{Ending: recalls(0)},
			See:  "It rolled downhill into the nearest valley, and {recalled H}.",
		}},
		Question: "What happens to the valleys as more patterns are stored?",
		Answer: "Under Hebb's rule they run together, and false ones open between them. " +
			"Outside the tour, type landscape after `:` to see this for any net.",
	},
	{
		Title: "Recall from a fragment",
		Stage: Stage{Set: "shapes", Pattern: 1, Cue: "#####????????????????????"},
		Tasks: []Task{{
			Do: "An x, a box and a plus are stored, and only the top row is given. " +
				"Each {?} is unknown. Press `Space`.",
			Goal: Goal{Ending: recalls(1)},
			See:  "Five nodes were enough: it {recalled box}.",
		}, {
			Do:   "Press `1` for the x, `g` to make half of it unknown, and `Space`.",
			Goal: Goal{Step: 1, Half: workspace.LeftHalf, Ending: recalls(0)},
			See:  "It {recalled x}.",
		}},
		Question: "How does this differ from looking a pattern up by its number?",
		Answer: "The content is the address: any part that is large enough, and unlike the other patterns, " +
			"brings back the whole.",
	},
	{
		Title: "Inverses and mixtures",
		Stage: Stage{Set: "letters", Settings: settings.Values{"rule": "hebb"}},
		Tasks: []Task{{
			Do:   "A net also holds states that nobody stored. Press `i` for the inverse of H.",
			Goal: Goal{Ending: endsOn(hopfield.Inverse)},
			See:  "The {inverse of H} is stable too, with H's own energy.",
		}, {
			Do:   "Press `t`, for the majority vote of three letters.",
			Goal: Goal{Ending: endsOn(hopfield.Mixture)},
			See:  "So is this {mixture +H +J +L}, in a shallower valley.",
		}},
		Question: "Why must an inverse be stable?",
		Answer: "A weight only records whether two nodes agree, " +
			"and flipping every node keeps each agreement as it was.",
	},
	{
		Title: "Cycles and self-weights",
		Stage: Stage{
			Set: "two nodes", Art: "on-on\n##", Cue: "#.", View: workspace.View{Weights: "wiring"},
			Settings: settings.Values{"rule": "hebb"},
		},
		Tasks: []Task{{
			Do: "Two nodes want to agree, and start apart. " +
				"Press `y` to update both at the same moment, then `Space`.",
			Goal: Goal{Ending: cycles},
			See:  "Each copies the other, so they swap for ever: a {cycle of period 2}.",
		}, {
			Do:   "Press `w` to give each node a weight to itself.",
			Goal: Goal{Settings: func(s settings.Settings) bool { return s.SelfWeights }},
			See:  "Each node's own vote now cancels the other's, so each {input} is 0.",
		}, {
			Do:   "Press `Space`.",
			Goal: Goal{Ending: recalls(0)},
			See:  "A tie turns a node on, so it {recalled on-on}.",
		}},
		Question: "Are self-weights always good?",
		Answer: "No. They make a node keep its value, right or wrong. " +
			"Stored patterns become more stable, and so do false ones.",
	},
	{
		Title: "Cutting the weights",
		Stage: Stage{Set: "letters", Take: "1-3", Settings: settings.Values{"rule": "hebb"}},
		Tasks: []Task{{
			Do:   "Three letters are stored. Press `d` three times to cut three quarters of the weights at random.",
			Goal: Goal{Settings: func(s settings.Settings) bool { return s.Degrade == 0.75 }},
			See:  "With {75% cut}, the weights have faded and the valleys are shallower.",
		}, {
			Do:   "Press `Space`.",
			Goal: Goal{Step: 1, Ending: network.Ending.Succeeded},
			See:  "It still {recalled H}.",
		}},
		Question: "Where in the net is H stored?",
		Answer: "Everywhere: each weight holds a little of each letter. " +
			"The weights that remain are a smaller poll with the same winner.",
	},
	{
		Title: "Overloading Hebb",
		Stage: Stage{Set: "alphabet", Settings: settings.Values{"rule": "hebb"}},
		Tasks: []Task{{
			Do: "Hebb holds about 0.14 random patterns a node, and fewer if they are alike. " +
				"These 26 letters are much alike. Press `Space`.",
			Goal: Goal{Step: 1, Settings: usesRule(hopfield.Hebb), Ending: fails},
			See:  "It fails: {0 of 26 are stable}.",
		}, {
			Do:   "Press `m` twice for the projection rule, which allows for what the letters share, then `Space`.",
			Goal: Goal{Step: 1, Settings: usesRule(hopfield.Projection), Ending: network.Ending.Succeeded},
			See:  "Now {all 26 are stable}, and it {recalled A} from the same cue.",
		}},
		Question: "What does this rule cost?",
		Answer: "Each weight now depends on all of the patterns at once, not just on its own two nodes. " +
			"`M` compares every rule on one cue.",
	},
	{
		Title: "The modern net",
		Stage: Stage{Set: "photos", Settings: settings.Values{"mask": "bottom:50%"}},
		Tasks: []Task{{
			Do: "The softmax memory keeps greys. Each pattern gets a share of the pull by how near it is, " +
				"and each node takes their mean. Half of this picture is unknown. Press `Space`.",
			Goal: Goal{Ending: recalls(0)},
			See:  "One pattern took all of the pull: it {recalled cat}.",
		}, {
			Do:   "Beta sets how sharply. Press `:`, type `beta 0.01` and `Enter`, and press `End`.",
			Goal: Goal{Ending: endsOn(hopfield.Blend)},
			See:  "Now the pull is shared, and recall melts into a {blend of} pictures.",
		}},
		Question: "Where else is this step used?",
		Answer: "It is a transformer's attention: the state is the query, the patterns are the keys and the values, " +
			"and a softmax weighs them.",
	},
	{
		Title: "Naming a scan",
		Stage: Stage{Set: "stamps", Take: "1,3-8", Scan: true},
		Tasks: []Task{{
			Do: "A net compares node with node, so a crooked scan must be fitted first. " +
				"The outline shows where a stamp was found. Press `.` to cut it out.",
			Goal: Goal{Fitted: true},
			See:  "The cue is {fitted}: upright and evenly lit, but still postmarked.",
		}, {
			Do:   "Press `Space`.",
			Goal: Goal{Ending: recalls(0)},
			See:  "It {recalled red}, though blue and violet differ only in colour.",
		}, {
			Do:   "Green is not stored. Press `c` for its scan, and `End`.",
			Goal: Goal{Ending: isRejected},
			See:  "It is {rejected}.",
		}},
		Question: "The net did reach a stamp. Why decline it?",
		Answer: "Some pattern is always nearest. This scan fitted it no better than the stored stamps " +
			"fit each other, which is what a stranger looks like.",
	},
	{
		Title: "A memory that moves",
		Stage: Stage{Set: "film"},
		Tasks: []Task{{
			Do: "The sequence rule ties each pattern to the next, not to itself. " +
				"This is a noisy first frame of a film. Press `Space`.",
			Goal: Goal{Ending: playsInOrder},
			See:  "Each update cleaned the frame and moved on, {in order}. Each frame was the nearest in turn.",
		}},
		Question: "Why does this net never come to rest?",
		Answer: "Its weights run one way, so there is no energy that must fall. " +
			"What it holds is a loop, and not a valley.",
	},
	{
		Title: "A net that searches",
		Stage: Stage{Puzzle: puzzle.Salesman, Settings: settings.Values{"temperature": "0"}},
		Tasks: []Task{{
			Do: "Nothing is stored here. A node is a city at a stop. Weights punish " +
				"clashes and long roads, so a short tour is a deep valley. Press `End`.",
			Goal: Goal{Ending: fails},
			See:  "It stuck in the first valley that it met, with {11 of 12 stops}.",
		}, {
			Do:   "Heat lets it climb out. Press `:`, type `anneal 0.2:0.07` and `Enter`, and press `Space`.",
			Goal: Goal{Ending: succeeds, Settings: func(s settings.Settings) bool { return s.Anneals() }},
			See:  "It wandered from tour to tour, and froze as it cooled. The best was {a tour of length 317.25}.",
		}},
		Question: "Should a salesman use this?",
		Answer: "No: an ordinary solver is quicker, and sure. But here no step knew the route, and each node " +
			"only heeded its input. Type `:queens` or `:sudoku` for more.",
	},
}
