#!/bin/sh
# lone.sh MD25
# The first release's traces of a lone skeleton: under the stock rules, and under a modder's own.
set -eu
md25=$1
cd "$(dirname "$0")/lone"
"$md25" trace hero.iqm --hz 10 --input stock.txt --expect stock.tsv
"$md25" trace hero.iqm --hz 10 --input stock.txt --changes --expect changes.tsv
"$md25" trace hero.iqm --hz 10 --input stock.txt --cues --expect stock-cues.tsv
# A shot is cued once, though the model starts and stops during it.
test "$("$md25" trace hero.iqm --input restless.txt --cues | grep -c shot)" = 2
"$md25" trace hero.iqm --hz 10 --input own.txt --rules own.lua --expect own.tsv
"$md25" trace hero.iqm --hz 10 --input own.txt --rules own.lua --cues --expect cues.tsv
