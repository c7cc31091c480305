package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

func newConvert() *cobra.Command {
	cmd := &cobra.Command{
		Use: "convert [SOURCE...] --out FILE", Short: "Write patterns in another format",
		Long: "Convert reads patterns and writes them in the format of the extension of --out.\nOnly a .hopnet workspace keeps the settings too.",
		Example: `  hopnet convert scans/ --shape 32x32 --out scans.txt
  hopnet convert alphabet --take A,E,I,O,U --out vowels.npy`,
	}
	var out string
	var force bool
	cmd.Flags().StringVar(&out, "out", "", "the `file` to write: .txt, .csv, .npy, .png or .hopnet")
	addForceFlag(cmd, &force)
	_ = cmd.MarkFlagRequired("out") // It fails only for a flag that does not exist.
	s := newSource(cmd)
	cmd.RunE = run(func(_ context.Context, args []string) error {
		if err := workspace.CheckFormat(out); err != nil {
			return err
		}
		var unused []string
		for _, setting := range settings.All() {
			if !workspace.IsSaved(out) && !setting.OnlyAffects(settings.RandomPatterns) && setting.Name != "seed" {
				unused = append(unused, setting.Name)
			}
		}
		ws, err := s.open(args, unused...)
		if err == nil {
			err = ws.Save(context.Background(), out, force)
		}
		if err == nil {
			notify(fmt.Sprintf("wrote %s of %v to %s", report.Count(len(ws.Set.Patterns), "pattern"), ws.Set.Shape, out))
		}
		return err
	})
	return cmd
}
