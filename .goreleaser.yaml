# .ci/release runs this, and tries what it makes. The binary takes its version from the checkout's tag.
version: 2
project_name: queenside
dist: .release/dist

before:
  hooks:
    - mkdir -p .release/completions
    - sh -ec 'for shell in bash zsh fish; do go run ./cmd/judge completion $shell > .release/completions/judge.$shell; done'

builds:
  - main: ./cmd/judge
    binary: judge
    env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    wrap_in_directory: true
    files:
      - README.md
      - docs
      - {src: .release/completions/*, dst: completions, strip_parent: true}

nfpms:
  - formats: [deb]
    maintainer: Queenside maintainers
    section: devel
    description: |-
      Online judge and contest grader
      The judge command builds programs, runs them in a sandbox under limits,
      and grades them: one at a time, a whole class, or in a live contest.
    suggests: [gcc, g++, python3, default-jdk-headless, golang-go, rustc, nodejs]
    contents:
      - {src: README.md, dst: /usr/share/doc/queenside/README.md}
      - {src: docs, dst: /usr/share/doc/queenside/docs, type: tree}
      - {src: .release/completions/judge.bash, dst: /usr/share/bash-completion/completions/judge}
      - {src: .release/completions/judge.zsh, dst: /usr/share/zsh/vendor-completions/_judge}
      - {src: .release/completions/judge.fish, dst: /usr/share/fish/vendor_completions.d/judge.fish}

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# The files are only built. Whoever hosts them uploads them.
release:
  disable: true
