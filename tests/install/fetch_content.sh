# FetchContent builds the plugin from a git URL, with the Lua that this build has.
. "$SOURCE/tests/install/common.sh"
. "$here/guest.sh"

# A repository of the files as they are now, which may not be committed, or in git at all.
mkdir origin
(cd "$SOURCE" && cp -R CMakeLists.txt LICENSE cmake data plugins scripts "$scratch/origin")
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export GIT_CONFIG_GLOBAL=/dev/null
quietly git -C origin init --initial-branch=main
quietly git -C origin add .
quietly git -C origin -c user.name=test -c user.email= commit -m md25

system_lua=OFF
[ -n "$LUA_SOURCE" ] || system_lua=ON
build_guest -DMD25_SYSTEM_LUA=$system_lua -DREPOSITORY="file://$scratch/origin" -DHOSTS=shared \
  -DMD25_LUA_SOURCE_DIR="$LUA_SOURCE"
check_headless host/shared
check_libraries libmd25.so libmd25.so.1

build_guest -DHOSTS=files
check_files host/files
check_libraries libmd25-files.so libmd25-files.so.1 libmd25.so libmd25.so.1
