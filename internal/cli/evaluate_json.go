package cli

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/evaluation"
)

// maxConfusionClasses bounds the confusion table, which grows with the square of the classes.
const maxConfusionClasses = 1000

type evaluationJSON struct {
	Rule     hopfield.Rule `json:"rule"`
	Total    int           `json:"total"`
	Right    int           `json:"right"`
	Wrong    int           `json:"wrong"`
	Rejected int           `json:"rejected"`
	// Low and High bound the 95% interval of the share that is right.
	Low         float64      `json:"low"`
	High        float64      `json:"high"`
	Recommended *cutoffJSON  `json:"recommended"`
	Classes     []string     `json:"classes"`
	Confusion   [][]int      `json:"confusion"`
	Tradeoff    []cutoffJSON `json:"tradeoff"`
	Cues        []answerJSON `json:"cues"`
}

type cutoffJSON struct {
	Margin   float64 `json:"margin"`
	Answered float64 `json:"answered"`
	Wrong    float64 `json:"wrong"`
}

type answerJSON struct {
	Cue     string         `json:"cue"`
	Class   string         `json:"class"`
	Answer  *string        `json:"answer"`
	Index   int            `json:"index"`
	Margin  *float64       `json:"margin"`
	Verdict engine.Verdict `json:"verdict"`
}

func printEvaluationJSON(results []*evaluation.Scorecard, partial bool) error {
	described := make([]evaluationJSON, len(results))
	for i, r := range results {
		described[i] = describeEvaluation(r)
	}
	shape := results[0].Workspace.Set.Shape
	return printJSON(struct {
		Width      int              `json:"width"`
		Height     int              `json:"height"`
		Reject     *float64         `json:"reject"`
		Partial    bool             `json:"partial"`
		Unreadable []string         `json:"unreadable,omitempty"`
		Results    []evaluationJSON `json:"results"`
	}{shape.Width, shape.Height, results[0].LeastMargin, partial, unreadablePaths(results[0].Workspace), described})
}

func describeEvaluation(r *evaluation.Scorecard) evaluationJSON {
	described := evaluationJSON{
		Rule: r.Network.Rule(), Total: r.Total(), Right: r.Right, Wrong: r.Wrong, Rejected: r.Rejected,
		Classes: r.Classes, Confusion: confusionMatrix(r),
		Tradeoff: make([]cutoffJSON, len(r.Tradeoff)), Cues: make([]answerJSON, len(r.Answers)),
	}
	described.Low, described.High = experiment.Wilson(r.Right, r.Total())
	describeCutoff := func(c experiment.Cutoff) cutoffJSON {
		return cutoffJSON{c.Margin, float64(c.Answered) / float64(r.Total()), c.WrongShare()}
	}
	if cutoff, found := r.Recommended(); found {
		described.Recommended = new(describeCutoff(cutoff))
	}
	for i, cutoff := range r.Tradeoff {
		described.Tradeoff[i] = describeCutoff(cutoff)
	}
	for number, a := range r.Answers {
		cue := answerJSON{Cue: r.Cue(number).Label, Class: r.Classes[a.Truth], Index: a.Pattern + 1, Verdict: a.Verdict}
		if a.Class != experiment.None {
			cue.Answer, cue.Margin = &r.Classes[a.Class], &r.Answers[number].Margin
		}
		described.Cues[number] = cue
	}
	return described
}

func confusionMatrix(r *evaluation.Scorecard) [][]int {
	if len(r.Classes) > maxConfusionClasses {
		return nil
	}
	matrix := make([][]int, len(r.Classes))
	for truth := range matrix {
		matrix[truth] = make([]int, len(r.Classes))
	}
	for confusion, count := range r.Confusion {
		matrix[confusion.Truth][confusion.Answer] = count
	}
	return matrix
}
