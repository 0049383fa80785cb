# shellcheck shell=bash
# Builds and tests the SDL3 adapter. Debian 12 has no SDL3, so it comes from conda-forge.

sdl3_prefix=$PWD/build/sdl3/prefix

# Without its dependencies, it loads the system's own X11 and OpenGL.
fetch_sdl3() {
    if pkg-config --exists sdl3 || [[ -f $sdl3_prefix/lib/pkgconfig/sdl3.pc ]]; then return; fi
    command -v micromamba >/dev/null || {
        echo "Install SDL 3.2 or newer, or micromamba, with which it is fetched from conda-forge." >&2
        return 1
    }
    echo "Fetching SDL3 into build/sdl3" >&2
    quietly micromamba create --yes --prefix "$sdl3_prefix" --override-channels --channel conda-forge \
        --no-deps sdl3 libiconv
}

# sdl3 [CRITERION OPTION...]
sdl3() {
    local directory=build/sdl3/playlog
    install_for_tests clang-tidy git
    fetch_sdl3
    echo "Building in $directory" >&2
    configure sdl3/playlog -Dtests=enabled -Dsdl3=enabled -Doptimization=0 --werror \
        -Dpkg_config_path="$sdl3_prefix/lib/pkgconfig"
    quietly ninja -C $directory tests/guide/adapters/sdl3-suites docs/examples/sdl3_renderer
    $directory/tests/guide/adapters/sdl3-suites "$@"
    (($#)) || git ls-files -z '*sdl3*.c' | xargs -0 clang-tidy --quiet -p $directory 2>&1 |
        sed '/warnings\? generated/d'
}
