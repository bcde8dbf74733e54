# Where Lua's source cannot be had, or is not Lua's, configuring says what to do.
. "$SOURCE/tests/install/common.sh"

fails_saying() {
  wanted=$1
  shift
  rm -rf built
  ! cmake -S "$SOURCE" -B built -DMD25_ENGINE=OFF "$@" >log 2>&1 || fail "This passed: $*"
  tr -s ' \n' ' ' <log | grep -qF -e "$wanted" || fail "$(cat log)" "It does not say: $wanted"
}

mkdir empty
fails_saying "does not hold Lua's source" -DMD25_LUA_SOURCE_DIR="$scratch/empty"
echo '#define LUA_VERSION_NUM 503' | tee empty/lua.h >empty/lapi.c
fails_saying "needs the source of Lua 5.4.4" -DMD25_LUA_SOURCE_DIR="$scratch/empty"

# apt is given a made-up repository that is not there, in each format that its sources may have.
mkdir parts
printf 'Dir::Etc::SourceList "%s/list"; Dir::Etc::SourceParts "%s/parts";\n' "$scratch" "$scratch" >apt.conf
echo "deb [trusted=yes] file:$scratch/one stable main" >list
printf 'Types: deb\nURIs: file:%s/two\nSuites: stable\nComponents: main\nTrusted: yes\n' "$scratch" >parts/a.sources
export APT_CONFIG="$scratch/apt.conf"
fails_saying -DMD25_LUA_SOURCE_DIR=FOLDER
for repository in one two; do
  ! command -v apt-get >/dev/null || grep -q "$repository/dists/stable/main/source" log ||
    fail "$(cat log)" "apt was not asked for the sources of $repository."
done
