name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Check that the tag is the version
        run: grep -qx "version=${GITHUB_REF_NAME#v}" hooks/launch
      - run: make test dist
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*.tar.gz dist/*.zip dist/SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
