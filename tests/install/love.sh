# The LÖVE example shows the right picture with the installed md25, and shows edits as they are saved.
. "$SOURCE/tests/install/common.sh"
command -v love >/dev/null && [ -n "$LUA_SOURCE" ] || exit 77
. "$here/drawing.sh"
export LD_LIBRARY_PATH="$PREFIX/$LIBDIR" LUA_PATH="$PREFIX/share/lua/5.1/?.lua"
export HOME="$scratch" XDG_DATA_HOME="$scratch"

cp -R examples/love still
cat "$here/host/love_picture.lua" >>still/main.lua
quietly env MOMENT=$moment PICTURE=love.png timeout 120 love still "$game"
check_pictures love.png

check_live_edits love examples/love
