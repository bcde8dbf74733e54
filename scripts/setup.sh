# Shared by the other scripts and .ci/run, which source it with $root set to the repository.

BUILD_PACKAGES="build-essential cmake pkg-config lua5.4 liblua5.4-dev libsdl2-dev libsdl2-image-dev
  libsdl2-ttf-dev libepoxy-dev libcglm-dev libenet-dev libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri
  libminizip-dev zlib1g-dev libjansson-dev libmeshoptimizer-dev fonts-dejavu-core
  dpkg-dev patch xz-utils" # these unpack Lua's source
TEST_PACKAGES="libcmocka-dev xvfb xdotool assimp-testmodels python3-pil libirrlicht-dev
  file git groff-base libluajit-5.1-2 love locales iproute2 python3-markdown-it"
WINDOWS_PACKAGES="gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 gcc-mingw-w64-i686-win32
  libz-mingw-w64-dev"
SANITIZER_PACKAGES="clang libclang-rt-dev llvm" # the last puts lines in their reports
LINT_PACKAGES="clang-format clang-tidy lua-check flake8"
SANITIZED_BUILD=$root/build-sanitized

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the given Debian packages that are missing. Other systems get a list.
install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's versions of:"
    echo " " "$@"
    return
  fi
  missing=
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing:$missing"
  if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
    echo "That needs root, and there is no sudo. As root, run: apt-get install$missing" >&2
    exit 1
  fi
  as_root apt-get update -qq || echo "Some package lists could not be updated; going on." >&2
  # love's package needs its man page in order to install, and slim images leave those out.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o 'Dpkg::Options::=--path-include=/usr/share/man/man6/*' $missing
}

processors() {
  getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2
}

# Configures a build folder, with any further arguments for CMake, and builds it.
build() {
  folder=$1
  shift
  cmake -S "$root" -B "$folder" --log-level=WARNING -DCMAKE_TARGET_MESSAGES=OFF "$@"
  cmake --build "$folder" --parallel "$(processors)"
}

# CMake chooses a folder's compiler only once, so one that has another is emptied.
use_clang_in() {
  grep -qs '^CMAKE_C_COMPILER:.*clang' "$1/CMakeCache.txt" || rm -rf "$1"
  export CC=clang
}
