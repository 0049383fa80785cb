# shellcheck shell=bash disable=SC2154 # `dev` sources this, and has the lists of packages.
# Cross-builds playlog for Linux on another processor, and runs the tests there.

# shellcheck source=.ci/cross/emulator.sh
source .ci/cross/emulator.sh

# aarch64 [CRITERION OPTION...], i686 [CRITERION OPTION...]
aarch64() {
    test_on_processor aarch64 "$@"
}

i686() {
    test_on_processor i686 "$@"
}

# test_on_processor PROCESSOR [CRITERION OPTION...]
test_on_processor() {
    install_for_tests
    configure_for_processor "$1"
    quietly with_processor "$1" ninja -C "build/$1/playlog"
    build_server replay/playlog tests/processors/seeded-sessions
    with_processor "$1" "build/$1/playlog/tests/suites" --jobs "$(nproc)" "${@:2}"
}

# configure_for_processor PROCESSOR
configure_for_processor() {
    local directory=build/$1 package libraries=(libpcre2-8-0 libcurl3-gnutls libglfw3-dev)
    install "${build_packages[@]}" "${server_packages[@]}" {gcc,g++}-"$1"-linux-gnu mmdebstrap
    [[ $1 != aarch64 ]] || install qemu-user-static
    for package in "${build_packages[@]}" "${server_packages[@]}" "${game_packages[@]}" libcriterion-dev; do
        [[ $package != lib*-dev ]] || libraries+=("$package")
    done
    echo "Building in $directory" >&2
    quietly .ci/cross/make-root "$1" "$directory" "${libraries[@]}"
    [[ -f $directory/tests.ini ]] ||
        printf "[properties]\nlinux_build = '%s'\n" "$PWD/build/server" >"$directory/tests.ini"
    [[ -f $directory/playlog/build.ninja ]] || quietly with_processor "$1" meson setup "$directory/playlog" \
        --cross-file "$directory/cross.ini" --cross-file "$directory/tests.ini" --werror \
        -Doptimization=2 -Ddebug=false --prefix=/usr --libdir=lib \
        -D{tests,server,renderer,online,lan,voice,keyring}=enabled
}
