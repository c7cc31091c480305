package model

import "example.com/hopnet/internal/workspace"

// In a caption, `backquotes` mark a key and {braces} mark words that the screen
// shows at that moment. A test plays every lesson and looks for those words.
var lessons = []lesson{
	{
		title: "Three nodes, by hand",
		stage: stage{set: "three nodes", art: "\"011\"\n.##", cue: "##.", settings: workspace.Values{"rule": "hebb", "coding": "binary"}},
		tasks: []lessonTask{{
			do: "This net stores off-on-on, and starts at on-on-off. Energy is minus the sum of the weights between nodes that are on: " +
				"-(-1), so {Energy 1}. Press `.` to update node 1.",
			goal: goal{step: 1},
			see:  "Node 1 had {input -1} from node 2, so it turned off. No pair is on now: {Energy 0}.",
		}, {
			do:   "Press `.` twice more.",
			goal: goal{verdict: "recalled"},
			see:  "Node 3 joined node 2 across the weight +1: {Energy -1}, and the net has {recalled 011}.",
		}},
		question: "Could an update ever raise the energy?",
		answer:   "No. A node flips only to agree with its input, and that lowers the energy or leaves it. So the net rolls downhill, and must stop.",
	},
	{
		title: "Where a weight comes from",
		stage: stage{set: "four nodes", art: "A\n##\n..\n\nB\n##\n#.", settings: workspace.Values{"rule": "hebb", "noise": "0"}},
		tasks: []lessonTask{{
			do: "For each pair of nodes, Hebb adds +1 for a pattern in which they agree and -1 for one in which they differ. Nodes 1 and 2 " +
				"agree in A and B: row 1, column 2 is +2. Press `e`, then `Space` to flip node 1.",
			goal: goal{edited: true},
			see:  "Now they differ in A and agree in B, so their weight is 0. Only row 1 and column 1 changed.",
		}},
		question: "Why is the table symmetric?",
		answer:   "Node 1 agrees with node 2 exactly when node 2 agrees with node 1. That symmetry is what gives the net an energy.",
	},
	{
		title: "Undoing noise",
		stage: stage{set: "letters"},
		tasks: []lessonTask{{
			do:   "Five letters are stored. This is H with about a fifth of its nodes flipped; those are marked. Press `Space` and watch the energy.",
			goal: goal{verdict: "recalled H"},
			see:  "Each wrong node was outvoted by the others, and the energy fell to H's own line: {recalled H}.",
		}, {
			do:   "Press `2` for J, `n` for noise, and `End` to skip ahead.",
			goal: goal{step: 1, verdict: "recalled J"},
			see:  "The same weights have {recalled J}.",
		}},
		question: "At what level of noise is there nothing left to recall?",
		answer:   "At 50%: the cue is then pure chance. Beyond that it looks like the inverse. Later, `x` measures the whole curve.",
	},
	{
		title: "Recall from a fragment",
		stage: stage{set: "shapes", cue: "#####....................", speed: -1},
		tasks: []lessonTask{{
			do:   "An x, a box and a plus are stored, and only the top row is given. Press `Space`.",
			goal: goal{verdict: "recalled box"},
			see:  "Five nodes were enough: it {recalled box}.",
		}, {
			do:   "Press `1` for the x, `g` to erase half of it, and `Space`.",
			goal: goal{step: 1, cue: "left half of x", verdict: "recalled x"},
			see:  "It {recalled x}.",
		}},
		question: "How does this differ from looking a pattern up by its number?",
		answer:   "The content is the address: any part that is large enough, and unlike the other patterns, brings back the whole.",
	},
	{
		title: "Inverses and mixtures",
		stage: stage{set: "letters", settings: workspace.Values{"rule": "hebb"}},
		tasks: []lessonTask{{
			do:   "A net also holds states that nobody stored. Press `i` for the inverse of H.",
			goal: goal{verdict: "reached the inverse"},
			see:  "The {inverse of H} is stable too, with H's own energy.",
		}, {
			do:   "Press `t`, for the majority vote of three letters.",
			goal: goal{verdict: "reached the mixture"},
			see:  "So is this {mixture +H +J +L}, in a shallower valley.",
		}},
		question: "Why must an inverse be stable?",
		answer:   "A weight only records whether two nodes agree, and flipping every node keeps each agreement as it was.",
	},
	{
		title: "Cycles and self-weights",
		stage: stage{set: "two nodes", art: "on-on\n##", cue: "#.", settings: workspace.Values{"rule": "hebb"}},
		tasks: []lessonTask{{
			do:   "Two nodes want to agree, and start apart. Press `y` to update both at the same moment, then `Space`.",
			goal: goal{verdict: "caught in a cycle"},
			see:  "Each copies the other, so they swap for ever: a {cycle of period 2}.",
		}, {
			do:   "Press `w` to give each node a weight to itself, then `Space`.",
			goal: goal{setting: "self-weights", value: "on", verdict: "recalled"},
			see:  "Each input is now 0, and a tie turns a node on: {recalled on-on}.",
		}},
		question: "Are self-weights always good?",
		answer:   "No. They make a node keep its value, right or wrong. Stored patterns become more stable, and so do false ones.",
	},
	{
		title: "Cutting most of the weights",
		stage: stage{set: "letters", take: "1-3", settings: workspace.Values{"rule": "hebb"}},
		tasks: []lessonTask{{
			do:   "Three letters are stored. Press `d` three times to cut three quarters of the weights at random.",
			goal: goal{setting: "degrade", value: "75%"},
			see:  "With {75% cut}, the weights have faded and the valleys are shallower.",
		}, {
			do:   "Press `Space`.",
			goal: goal{step: 1, verdict: "recalled"},
			see:  "It still {recalled H}.",
		}},
		question: "Where in the net is H stored?",
		answer:   "Everywhere: each weight holds a little of each letter. The weights that remain are a smaller poll with the same winner.",
	},
	{
		title: "Overloading Hebb",
		stage: stage{set: "alphabet", settings: workspace.Values{"rule": "hebb"}, speed: 2},
		tasks: []lessonTask{{
			do:   "Hebb holds about 0.14 random patterns a node, and fewer if they are alike. These 26 letters are much alike. Press `Space`.",
			goal: goal{step: 1, setting: "rule", value: "hebb", verdict: "reached"},
			see:  "It fails: {0 of 26 are stable}.",
		}, {
			do:   "Press `m` twice for the projection rule, which allows for what the letters share, then `Space`.",
			goal: goal{step: 1, setting: "rule", value: "projection", verdict: "recalled"},
			see:  "Now {all 26 are stable}, and it {recalled A} from the same cue.",
		}},
		question: "What does this rule cost?",
		answer:   "Each weight now depends on all of the patterns at once, not just on its own two nodes. `M` compares every rule on one cue.",
	},
}
