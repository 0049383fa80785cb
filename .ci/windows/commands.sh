# shellcheck shell=bash disable=SC2154 # `dev` sources this, and has the other lists of packages.
# Cross-builds playlog for Windows with MinGW-w64, and tests it under Wine.

# shellcheck source=.ci/windows/wine.sh
source .ci/windows/wine.sh

windows_packages=(wine wine64 dpkg-dev autoconf automake libtool make cmake xz-utils bzip2)

# windows [PATTERN], windows32 [PATTERN]
windows() {
    test_on_windows x86_64 "$@"
}

windows32() {
    test_on_windows i686 "$@"
}

# test_on_windows PROCESSOR [PATTERN]
test_on_windows() {
    local directory=$PWD/build/windows-$1
    install "${server_packages[@]}" openssl clang-tidy git fonts-dejavu-core
    configure_for_windows "$1"
    quietly ninja -C "$directory/playlog"
    build_server replay/playlog tests/processors/seeded-sessions
    (($# > 1)) || lint_for_windows "$1"
    with_wine "$directory/wine" .ci/windows/run-tests "$directory/playlog/tests/suites.exe" "${@:2}"
}

# configure_for_windows PROCESSOR
configure_for_windows() {
    local directory=build/windows-$1
    install "${build_packages[@]}" "${windows_packages[@]}" {gcc,g++}-mingw-w64-"${1/_/-}"-win32
    [[ $1 != i686 ]] || install_wine32
    echo "Building in $directory" >&2
    quietly .ci/dependencies/build windows "$directory" "$1"
    [[ -f $directory/tests.ini ]] ||
        printf "[properties]\nlinux_build = '%s'\n" "$PWD/build/server" >"$directory/tests.ini"
    configure "windows-$1/playlog" --cross-file "$directory/prefix/cross.ini" \
        --cross-file "$directory/tests.ini" --buildtype=release --werror --prefix=/ --libdir=lib \
        -Drenderer=enabled -Donline=enabled -Dlan=enabled -Dvoice=enabled -Dtests=enabled \
        -Dserver=disabled -Dsdl2=disabled -Dsdl3=disabled -Dglfw=disabled -Dkeyring=disabled
}

# Debian has the 32-bit half of Wine only as a package for i386.
install_wine32() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    if command -v dpkg >/dev/null && [[ $(dpkg --print-foreign-architectures) != *i386* ]]; then
        echo "Letting apt install packages for i386" >&2
        "${as_root[@]}" dpkg --add-architecture i386
    fi
    install wine32:i386
}

# lint_for_windows PROCESSOR
lint_for_windows() {
    git ls-files -z '*/windows/*.c' |
        xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p "build/windows-$1/playlog" \
            --extra-arg="--target=$1-w64-mingw32" 2>&1 | sed '/warnings\? generated/d'
}
