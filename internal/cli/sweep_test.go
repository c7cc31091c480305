package cli

import (
	"encoding/json"
	"testing"

	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

func TestTheLaboratorysCommandsRepeatItsExperiments(t *testing.T) {
	given := settings.Values{"seed": "5", "noise": "15%", "flips": "1", "degrade": "10%", "update": "shuffled"}
	request := workspace.Request{Sources: []string{"shapes"}, Take: "x,box", Given: given}
	ws, _, err := workspace.Open(t.Context(), request)
	must(t, err)
	for _, preset := range lab.Presets {
		ws, plan := preset.Plan(ws, ws.Settings.Rule)
		plan.Trials = 1
		sweep, err := lab.NewSweep(ws, plan)
		must(t, err)
		result, err := sweep.Experiment.Run(t.Context(), nil)
		must(t, err)
		var printed struct {
			Series []struct{ Points []struct{ Y float64 } }
		}
		must(t, json.Unmarshal([]byte(shell(t, "", sweep.Command()+" --json")), &printed))
		for k := range sweep.Series {
			for i, x := range sweep.X.Values {
				if got, want := printed.Series[k].Points[i].Y, result.Points[sweep.Index(k, i)].Mean; got != want {
					t.Errorf("%s gives %g at %s, and the laboratory %g", sweep.Command(), got, x.Text, want)
				}
			}
		}
	}
}
