# The .deb holds what `cmake --install` gives, says what it needs, and works where it is unpacked.
. "$SOURCE/tests/install/common.sh"
command -v dpkg-shlibdeps >/dev/null || exit 77

# Told of Makefiles, CPack would first run make, in a folder that other tests are using.
sparing_manifest cpack --config "$BUILD/CPackConfig.cmake" -B "$scratch" -D CPACK_CMAKE_GENERATOR=Ninja
dpkg-deb --raw-extract md25_*.deb root

(cd "$PREFIX" && find . ! -type d | sort) >installed.txt
(cd root/usr && find . ! -type d | sort) | diff installed.txt - || fail "The .deb has other files."
for package in libsdl2-2.0-0 libenet7 zlib1g; do
  grep -q "^Depends:.*$package" root/DEBIAN/control || fail "It does not depend on $package."
done
grep -qr ldconfig root/DEBIAN || fail "It does not run ldconfig."
quietly root/usr/bin/md25 check --strict players/demo
