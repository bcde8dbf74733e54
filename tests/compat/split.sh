#!/bin/sh
# split.sh MD25
# Plays a folder that the first release's `md25 split` wrote from a made-up player. Where a scene
# starts among its poses is the stock rules' choice, so the trace's last column is left out.
set -eu
md25=$1
cd "$(dirname "$0")/split"

"$md25" check --strict doll
"$md25" trace doll --input scenario.txt --hz 4 --seconds 5 | cut -f 1-10 | diff expected.tsv -
"$md25" trace doll --input scenario.txt --hz 4 --seconds 5 --cues --expect cues.tsv
