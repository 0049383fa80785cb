# shellcheck shell=bash disable=SC2154 # `dev` sources this, and has the other lists of packages.
# Cross-builds playlog for Windows with MinGW-w64, and tests it under Wine.

# shellcheck source=.ci/windows/wine.sh
source .ci/windows/wine.sh

windows_packages=(gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 wine wine64
    dpkg-dev autoconf automake libtool make cmake xz-utils bzip2)
windows_build=build/windows/playlog

# windows [PATTERN]
windows() {
    install "${server_packages[@]}" openssl clang-tidy git fonts-dejavu-core
    configure_for_windows
    quietly ninja -C $windows_build
    build_server replay/playlog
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
        -Drenderer=enabled -Donline=enabled -Dlan=enabled -Dvoice=enabled -Dtests=enabled \
        -Dserver=disabled -Dsdl2=disabled -Dsdl3=disabled -Dglfw=disabled -Dkeyring=disabled
}

lint_for_windows() {
    git ls-files -z '*/windows/*.c' | xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p $windows_build \
        --extra-arg=--target=$mingw 2>&1 | sed '/warnings\? generated/d'
}
