# goreleaser release --snapshot --clean builds everything into dist/.
version: 2
project_name: agon

before:
  hooks:
    - go run ./internal/tools/manual build

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X github.com/agon/agon/internal/cli.release={{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "agon_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - CONTRIBUTING.md
      - players.yaml
      - docs
      - examples
      - {src: build/man/*, dst: man}
      - {src: build/completions/*, dst: completions}

nfpms:
  - formats: [deb]
    maintainer: The agon authors
    homepage: https://github.com/agon/agon
    description: Play and referee six contest games in the terminal
    license: MIT
    section: games
    contents:
      - {src: build/man/*.1, dst: /usr/share/man/man1/}
      - {src: build/completions/agon.bash, dst: /usr/share/bash-completion/completions/agon}
      - {src: build/completions/_agon, dst: /usr/share/zsh/vendor-completions/_agon}
      - {src: build/completions/agon.fish, dst: /usr/share/fish/vendor_completions.d/agon.fish}
      - {src: LICENSE, dst: /usr/share/doc/agon/copyright}
      - {src: docs, dst: /usr/share/doc/agon/docs, type: tree}

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "0.0.0-{{ .ShortCommit }}"

changelog:
  use: git

# Named here, so that the file can be checked in a checkout with no remote.
release:
  github: {owner: agon, name: agon}
