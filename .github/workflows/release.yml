name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      PROTOGLASS_STACK: conda
      PROTOGLASS_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag names the project's version
        if: github.ref_type == 'tag'
        run: grep -F "project(Protoglass VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'

      - run: ./dev test

      - name: Import the signing credentials, if there are any
        if: runner.os == 'macOS'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          [ -n "$CERTIFICATE" ] || exit 0
          keychain=$RUNNER_TEMP/signing.keychain-db
          password=$(uuidgen)
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain" login.keychain
          echo "MACOS_SIGNING_IDENTITY=$IDENTITY" >>"$GITHUB_ENV"

          [ -n "$APPLE_ID" ] || exit 0
          xcrun notarytool store-credentials protoglass \
            --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD"
          echo "MACOS_NOTARY_PROFILE=protoglass" >>"$GITHUB_ENV"

      - run: ./dev package
      - name: Put the build's libraries out of sight
        run: mv ~/.cache/protoglass/env ~/.cache/protoglass/hidden

      - name: Install and try the .deb and the tarball
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb ./build/packages/*.deb
          xvfb-run -a scripts/smoke-test.sh protoglass pglass
          tar -xf build/packages/*.tar.xz --strip-components=1 --one-top-level=unpacked
          xvfb-run -a scripts/smoke-test.sh unpacked/bin/protoglass unpacked/bin/pglass
      - name: Install and try the installer and the zip
        if: runner.os == 'Windows'
        run: |
          env MSYS_NO_PATHCONV=1 build/packages/*.exe /S
          installed=$LOCALAPPDATA/Programs/Protoglass
          scripts/smoke-test.sh "$installed/protoglass.exe" "$installed/pglass.exe"
          7z x -ounpacked build/packages/*.zip
          scripts/smoke-test.sh unpacked/*/protoglass.exe unpacked/*/pglass.exe
      - name: Mount and try the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -mountpoint /Volumes/Protoglass build/packages/*.dmg
          app=/Volumes/Protoglass/Protoglass.app
          codesign --verify --deep --strict "$app"
          scripts/smoke-test.sh "$app/Contents/MacOS/Protoglass" "$app/Contents/MacOS/pglass"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: build/packages/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum protoglass* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes protoglass* SHA256SUMS
