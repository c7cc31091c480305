package view

// firstThatFits returns the first of several forms that fits a width, or else the last.
func firstThatFits[Form any](forms []Form, widthOf func(Form) int, width int) Form {
	var last Form
	for _, form := range forms {
		if widthOf(form) <= width {
			return form
		}
		last = form
	}
	return last
}

// longestThatFits picks among wordings that run from the longest to the shortest.
func longestThatFits(wordings []string, width int) string {
	return firstThatFits(wordings, widthOf, width)
}

// flushRight writes at the right end of the first row, and cuts what does not fit from the text's end.
func (c Canvas) flushRight(text string, s style) {
	c.text(max(c.width()-widthOf(c.theme.Fit(text)), 0), 0, text, s)
}
