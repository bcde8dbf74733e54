# No locale of the host's changes a result:  locales.sh RUN_CASES [LOCALE...]
# With no LOCALE it makes three.
# German has a decimal comma, Turkish another case for "i", and Pashto a point of two bytes.
set -eu
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
run_cases=$1
shift

# Only the categories that matter are taken from each, which is much quicker to compile.
make_locale() {
  for category in CTYPE COLLATE NUMERIC; do
    case " $3 " in *" $category "*) from=$1 ;; *) from=POSIX ;; esac
    printf 'LC_%s\ncopy "%s"\nEND LC_%s\n' $category "$from" $category
  done >"$scratch/source"
  localedef --quiet -c -i "$scratch/source" -f "$2" "$scratch/$1" || [ -f "$scratch/$1/LC_NUMERIC" ]
}
if [ $# -eq 0 ]; then
  command -v localedef >/dev/null && [ -f /usr/share/i18n/locales/de_DE ] || exit 77
  make_locale de_DE ISO-8859-1 "CTYPE COLLATE NUMERIC"
  make_locale tr_TR ISO-8859-9 CTYPE
  make_locale ps_AF UTF-8 NUMERIC
  set -- de_DE tr_TR ps_AF
fi

echo 'return { input = { case = 1 }, state = { x = 0.25 }, update = function() end }' >"$scratch/state.lua"
sed 's/case = #cases/case = #on_strings/' "$here/idioms.lua" >"$scratch/strings.lua"
for cases in "$scratch/strings.lua" "$scratch/state.lua"; do
  "$run_cases" "$cases" 1 >"$scratch/expected"
  for locale in "$@"; do
    LOCPATH=$scratch "$run_cases" "$cases" 1 "$locale" >"$scratch/got"
    diff "$scratch/expected" "$scratch/got"
  done
done
grep -qF 0.25 "$scratch/got"
