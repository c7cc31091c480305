version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      exclude-functions:
        # Closing what was only read loses nothing.
        - (*os.File).Close
        - (io.ReadCloser).Close
        # These write to a buffer whose Flush is checked, or to a visitor who may have gone.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    depguard:
      # Imports run one way; docs/architecture.md draws it.
      rules:
        hopfield:
          files: ["**/hopfield/**", "!$test"]
          list-mode: lax
          allow: [example.com/hopnet/hopfield]
          deny:
            - {pkg: example.com/hopnet, desc: hopfield imports no other package of ours}
            - {pkg: os, desc: hopfield is pure}
            - {pkg: time, desc: hopfield is pure}
            - {pkg: math/rand, desc: randomness comes from a Seed}
            - {pkg: github.com/charmbracelet, desc: hopfield knows no terminal}
        view:
          files: ["**/view/**", "!$test"]
          deny:
            - {pkg: example.com/hopnet, desc: view imports no package of ours}
            - {pkg: os, desc: view is pure}
            - {pkg: time, desc: view is pure}
            - {pkg: github.com/charmbracelet/bubbletea, desc: view is pure}
        patterns:
          files: ["**/patterns/**", "!$test"]
          list-mode: lax
          allow: [example.com/hopnet/hopfield]
          deny:
            - {pkg: example.com/hopnet, desc: patterns imports only hopfield}
        workspace:
          files: ["**/internal/workspace/**", "!$test"]
          list-mode: lax
          allow: [example.com/hopnet/hopfield, example.com/hopnet/patterns]
          deny:
            - {pkg: example.com/hopnet, desc: workspace imports only patterns and hopfield}
        below-the-commands:
          files: ["**/model/**", "**/internal/report/**", "**/internal/figure/**", "**/internal/terminal/**", "!$test"]
          deny:
            - {pkg: example.com/hopnet/model, desc: only serve and cli import model}
            - {pkg: example.com/hopnet/internal/serve, desc: only cli imports serve}
            - {pkg: example.com/hopnet/internal/cli, desc: only main imports cli}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
