# shellcheck shell=bash disable=SC2154 # `dev` sources this, and has the other lists of packages.
# Builds playlog for the browser with Emscripten, and tests it in Chromium.

web_packages=(emscripten dpkg-dev xz-utils bzip2 brotli zstd chromium)
web_build=build/web/playlog

# web [CRITERION OPTION...]
web() {
    install_for_tests
    build_for_web all tests/web/game/game.js tests/processors/seeded-sessions.js
    quietly .ci/web/build-drop-in $web_build build/package
    echo "Trying the archive, outside the checkout" >&2
    .ci/web/try-drop-in build/package/playlog-*-web.tar.gz $web_build/trial

    echo "Building in build/test" >&2
    configure test -Dtests=enabled
    quietly ninja -C build/test tests/web/suites replay/playlog tests/processors/seeded-sessions
    compare_seeded_sessions
    WEB_BUILD=$PWD/$web_build build/test/tests/web/suites --jobs "$(nproc)" "$@"

    build_npm_package $web_build build/web/prefix/licences
    (($# > 0)) || run_with_npm_package "$PWD/build/test/replay/playlog" main
    .ci/web/check-size build/package/playlog-*-web.tar.gz
}

bench_npm_package() {
    build_for_web all
    build_npm_package $web_build build/web/prefix/licences
    run_with_npm_package "" bench
}

# This version of Emscripten would give Node's own `fetch` a path to load.
compare_seeded_sessions() {
    local program=tests/processors/seeded-sessions folder=$web_build/seeded
    mkdir -p $folder
    env -C $folder "$PWD/build/test/$program" >$folder/native
    env -C $folder node --eval "delete globalThis.fetch; require('$PWD/$web_build/$program.js')" >$folder/web
    cmp $folder/native $folder/web
    echo "$(wc -l <$folder/web) seeded sessions have the same state hashes in WebAssembly." >&2
}

# build_for_web TARGET...
build_for_web() {
    install "${build_packages[@]}" "${web_packages[@]}"
    # Debian's Emscripten needs Debian's modules, also with a Node from elsewhere.
    export NODE_PATH=/usr/share/nodejs
    echo "Building in build/web" >&2
    quietly .ci/dependencies/build web build/web
    configure web/playlog --cross-file build/web/prefix/cross.ini --werror --prefix=/ --libdir=lib \
        -Dtests=disabled
    quietly ninja -C $web_build "$@"
}
