package model

// explorePages lists the pages that the workbench opens. To add one, write its type and add a line here.
func (w *workbench) explorePages() []action {
	page := func(key, name string, newPage func(*env) screen) action {
		return exploreGroup.bindScreen(w.env, key, name, func() screen { return newPage(w.env) })
	}
	return []action{
		page("M", "compare rules on this cue", newComparison).hinted("compare").withPatterns(),
		page("I", "inspect: a diagnosis", newDiagnosis).hinted("inspect").withPatterns().
			alsoCalled("why explain failed failure wrong unstable"),
		page("E", "evaluate: count mistakes", w.evaluations.open).withPatterns().alsoCalled("accuracy confusion"),
		page("x", "experiments laboratory", newLaboratory).hinted("lab").alsoCalled("sweep").notForPuzzles(),
		noticesAction(w.env),
	}
}
