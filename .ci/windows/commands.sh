# shellcheck shell=bash disable=SC2154 # `dev` sources this, and has the other lists of packages.
# Cross-builds playlog for Windows with MinGW-w64, and tests it under Wine.

mingw=x86_64-w64-mingw32
windows_packages=(gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 wine wine64
    dpkg-dev autoconf automake libtool make cmake xz-utils bzip2)
windows_build=build/windows/playlog

# windows [PATTERN]
windows() {
    install "${server_packages[@]}" openssl clang-tidy git fonts-dejavu-core
    configure_for_windows
    quietly ninja -C $windows_build
    echo "Building in build/server" >&2
    configure server --buildtype=release -Dtests=disabled -Dserver=enabled
    quietly ninja -C build/server service/playlogd service/playlog-admin replay/playlog
    (($#)) || lint_for_windows
    with_wine "$PWD/build/windows/wine" .ci/windows/run-tests "$PWD/$windows_build/tests/suites.exe" "$@"
}

configure_for_windows() {
    install "${build_packages[@]}" "${windows_packages[@]}"
    echo "Building in build/windows" >&2
    quietly .ci/dependencies/build windows build/windows
    [[ -f build/windows/tests.ini ]] ||
        printf "[properties]\nlinux_build = '%s'\n" "$PWD/build/server" >build/windows/tests.ini
    configure windows/playlog --cross-file build/windows/prefix/cross.ini \
        --cross-file build/windows/tests.ini --buildtype=release --werror --prefix=/ --libdir=lib \
        -Drenderer=enabled -Donline=enabled -Dtests=enabled \
        -Dserver=disabled -Dsdl2=disabled -Dkeyring=disabled
}

lint_for_windows() {
    git ls-files -z '*/windows/*.c' | xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p $windows_build \
        --extra-arg=--target=$mingw 2>&1 | sed '/warnings\? generated/d'
}

# with_wine PREFIX COMMAND...
# The prefix's server stays up for the whole command, which spares each program a second of starting.
with_wine() (
    export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
    unset DISPLAY WAYLAND_DISPLAY
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill' EXIT
    wineserver --persistent
    wine wineboot &>"$WINEPREFIX/boot.log"
    "${@:2}"
)

# shellcheck source=.ci/windows/archive.sh
source .ci/windows/archive.sh
