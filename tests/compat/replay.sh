#!/bin/sh
# replay.sh MD25 HOST MODELS
# Plays the first release's mod in the program and in its host, with Debian's sydney.md2 as the art.
set -eu
md25=$1 host=$2 models=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$(dirname "$0")/mod" "$scratch"
cd "$scratch/mod"
for part in body rider; do
  cp "$models/sydney.md2" "guard/$part.md2"
  cp "$models/sydney.bmp" "guard/$part.bmp"
done

"$md25" check --strict .
"$md25" trace . --hz 10 --expect expected.tsv
"$md25" trace . --hz 10 --cues --expect cues.tsv
"$md25" scenes guard/rider.md2 | diff scenes.tsv -
"$host"
