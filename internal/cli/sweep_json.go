package cli

import (
	"math"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
)

type sweepJSON struct {
	Vary     string             `json:"vary"`
	By       *string            `json:"by"`
	Measure  experiment.Measure `json:"measure"`
	Settings map[string]any     `json:"settings"`
	Partial  bool               `json:"partial"`
	Series   []seriesJSON       `json:"series"`
}

type seriesJSON struct {
	Label  string        `json:"label"`
	Rule   hopfield.Rule `json:"rule,omitempty"`
	Value  any           `json:"value"`
	Points []pointJSON   `json:"points"`
}

type pointJSON struct {
	X any `json:"x"`
	// Name is there if the first axis is not numeric.
	Name   string   `json:"name,omitempty"`
	Y      float64  `json:"y"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	Theory *float64 `json:"theory"`
}

func describeSweep(sweep *lab.Sweep, result experiment.Result) sweepJSON {
	described := sweepJSON{
		Vary: sweep.X.Name, Measure: sweep.Plan.Measure, Settings: sweepSettings(sweep), Partial: result.Partial(),
	}
	for k, series := range sweep.Series {
		entry := seriesJSON{Label: report.SeriesLabel(sweep, k), Rule: series.Rule, Points: []pointJSON{}}
		if sweep.By.Name != "" {
			described.By, entry.Value = &sweep.By.Name, numberOrName(series.By)
		}
		for i, x := range sweep.X.Values {
			at := sweep.Index(k, i)
			p := result.Points[at]
			if !p.Finished {
				continue
			}
			point := pointJSON{
				X: numberOrName(x), Y: p.Mean, Low: orNull(p.Low), High: orNull(p.High),
				Theory: orNull(sweep.Predictions()[at].Value),
			}
			if !sweep.X.Numeric {
				point.Name = x.Text
			}
			entry.Points = append(entry.Points, point)
		}
		described.Series = append(described.Series, entry)
	}
	return described
}

func numberOrName(value lab.Value) any {
	if math.IsNaN(value.Number) {
		return value.Text
	}
	return value.Number
}

// sweepSettings gives numbers as numbers, and null for what is varied or plays no part.
func sweepSettings(sweep *lab.Sweep) map[string]any {
	ws := sweep.Workspace
	if rules := sweep.Rules(); len(rules) == 1 { // Scripts read the order that was taken.
		ws.Settings.Update = ws.Dynamics(rules[0]).Update
	}
	values := map[string]any{}
	for _, setting := range settings.All() {
		key, text := strings.ReplaceAll(setting.Name, "-", "_"), setting.Format(ws.Settings)
		switch number, err := settings.ParseNumber(text); {
		case !sweep.Uses(setting):
			values[key] = nil
		case setting.Kind == settings.Switch:
			values[key] = setting.Number(ws.Settings) == 1
		case setting == settings.Seed: // It may be too long for a float.
			values[key] = ws.Settings.Seed
		case err == nil:
			values[key] = number
		default:
			values[key] = text
		}
	}
	if !sweep.Varies(settings.Nodes.Name) {
		values["nodes"] = ws.Set.Shape.Nodes()
	}
	values["rule"], values["source"], values["trials"], values["cues"] = sweep.Rules(), ws.Name, sweep.Plan.Trials, nil
	if sweep.Cues > 0 {
		values["cues"] = sweep.Cues
	}
	return values
}
