version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, intrange, nolintlint, revive, rowserrcheck, unconvert, usetesting]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]
