version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, lll, misspell, nilerr, nolintlint, revive, unconvert, unparam, wastedassign]
  settings:
    lll:
      line-length: 120
      tab-width: 4
    staticcheck:
      # Settings.Damage.IsNone says more than Settings.IsNone, so QF1008 is off. The others are off by default.
      checks: [all, -QF1008, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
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
          files: ["**/hopfield/**", "**/internal/{distance,parallel}/**", "!$test"]
          list-mode: lax
          allow: [example.com/hopnet/hopfield, example.com/hopnet/internal/distance, example.com/hopnet/internal/parallel]
          deny:
            - {pkg: example.com/hopnet, desc: hopfield imports nothing of ours but the worker pool and the search}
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
          allow:
            - example.com/hopnet/hopfield
            - example.com/hopnet/patterns/fit
            - example.com/hopnet/patterns/internal
            - example.com/hopnet/internal/distance
            - example.com/hopnet/internal/files
            - example.com/hopnet/internal/parallel
            - example.com/hopnet/internal/plaintext
          deny:
            - {pkg: example.com/hopnet, desc: patterns imports only hopfield and four leaves}
        # The formats make sheets, and know nothing of how layout divides them.
        patterns-formats:
          files: ["**/patterns/internal/**", "!$test"]
          deny:
            - {pkg: example.com/hopnet/patterns/internal/layout, desc: only package patterns imports layout}
        workspace:
          files: ["**/internal/workspace/**", "!$test"]
          list-mode: lax
          allow:
            - example.com/hopnet/hopfield
            - example.com/hopnet/patterns
            - example.com/hopnet/internal/settings
            - example.com/hopnet/internal/atomicfile
            - example.com/hopnet/internal/files
            - example.com/hopnet/internal/plaintext
          deny:
            - {pkg: example.com/hopnet, desc: workspace is the document and imports only what that is made of}
        no-screen:
          files:
            - "**/internal/{settings,workspace,network,rescue,session,shelf}/**"
            - "!$test"
          deny:
            - {pkg: github.com/charmbracelet, desc: the session and what it rests on know no terminal}
            - {pkg: example.com/hopnet/view, desc: the session and what it rests on draw nothing}
            - {pkg: example.com/hopnet/internal/report, desc: results are values until report words them}
        below-the-commands:
          files:
            - "**/model/**"
            - "**/internal/{evaluation,figure,lab,lesson,network,report,rescue,session,settings,terminal}/**"
            - "!$test"
          deny:
            - {pkg: example.com/hopnet/model, desc: only serve and cli import model}
            - {pkg: example.com/hopnet/internal/serve, desc: only cli imports serve}
            - {pkg: example.com/hopnet/internal/cli, desc: only main imports cli}
  exclusions:
    rules:
      # A screen's open has the signature of its interface, whether or not it can fail.
      - {linters: [unparam], path: model/, text: '\.open - result 0'}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
