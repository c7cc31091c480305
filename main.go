// Hopnet is a Hopfield-network workbench for the terminal.
package main

import (
	"os"

	"example.com/hopnet/internal/cli"
)

func main() { os.Exit(cli.Main()) }
