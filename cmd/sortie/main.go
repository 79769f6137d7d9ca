// Command sortie plays, simulates and analyses games of Risk. Run "sortie help".
package main

import (
	"os"

	"github.com/sortie/sortie/internal/cli"
)

func main() { os.Exit(cli.Main()) }
