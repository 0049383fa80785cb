# shellcheck shell=bash disable=SC2154 # `dev` sources this, and has the lists of packages.
# ./dev package. Each step makes one thing in build/package from the last commit, and then tries it.

# package [STEP...]
package() {
    local all=(source debian linux aarch64 windows minimal) step
    for step in "$@"; do
        [[ " ${all[*]} " == *" $step "* ]] || {
            echo "There is no step \"$step\"; the steps are: ${all[*]}" >&2
            return 2
        }
    done
    (($#)) || set -- "${all[@]}"
    install git
    check_committed

    local version
    version=$(git show HEAD:meson.build | sed -n "s/^  version: '\(.*\)',$/\1/p")
    mkdir -p build/package
    for step in "$@"; do
        "package_$step" "$PWD/build/package" "$version"
    done
    echo "Made and tried, in build/package: $*" >&2
}

# Some steps build the source archive and others the working tree, so the two must be the same.
check_committed() {
    [[ -e .git ]] || {
        echo "Packages are made from the last commit, and this is not a git clone." >&2
        return 1
    }
    local changes
    changes=$(git status --short)
    [[ ! $changes ]] || {
        printf 'Packages are made from the last commit. Commit, stash or remove these first:\n%s\n' \
            "$changes" >&2
        return 1
    }
}

# Each step takes DIRECTORY VERSION.

package_source() {
    git archive --prefix="playlog-$2/" --output="$1/playlog-$2.tar.gz" HEAD
}

# The one release build, from the source archive. It is kept until the next commit.
build_release() {
    install "${build_packages[@]}" "${server_packages[@]}" "${game_packages[@]}" \
        libglfw3-dev build-essential debhelper
    package_source "$@"
    [[ $(cat "$1/release/commit" 2>/dev/null) != "$(git rev-parse HEAD)" ]] || return 0
    echo "Building in build/package/release" >&2
    quietly .ci/package/build-debian "$@"
    git rev-parse HEAD >"$1/release/commit"
}

# trial WHAT SCRIPT ARGUMENT...
trial() {
    echo "Trying $1" >&2
    quietly ".ci/package/trials/$2" "${@:3}"
}

package_debian() {
    build_release "$@"
    install lintian mmdebstrap
    echo "Checking the Debian packages" >&2
    lintian --fail-on error,warning "$1"/release/*.changes
    trial "them and the source archive, on a new system" new-system "$@"
}

package_linux() {
    build_release "$@"
    install autoconf automake libtool cmake dpkg-dev g++ openssl "${window_packages[@]}"
    fetch_sdl3 || echo "The example for SDL3 is left out." >&2
    echo "Building in build/package/dependencies" >&2
    quietly .ci/dependencies/build linux "$1/dependencies"
    .ci/package/build-drop-in "$@"
    trial "the drop-in archive, where there is only glibc" drop-in "$@"
}

package_aarch64() {
    local cross=$PWD/build/aarch64
    install autoconf automake libtool cmake dpkg-dev openssl
    configure_for_processor aarch64
    quietly with_processor aarch64 meson install -C "$cross/playlog" --destdir "$cross/installed"
    SYSROOT=$cross/root quietly .ci/dependencies/build linux "$cross" aarch64
    .ci/package/build-drop-in "$@" aarch64
    echo "Trying the drop-in archive for aarch64, under qemu-user" >&2
    quietly with_processor aarch64 .ci/package/trials/drop-in "$@" aarch64
}

package_windows() {
    install clang lld llvm zip unzip
    local processor
    for processor in x86_64 i686; do
        configure_for_windows $processor
        quietly ninja -C build/windows-$processor/playlog engine/library/playlog.dll replay/playlog.exe
        quietly .ci/windows/build-drop-in "$@" $processor
        trial "the drop-in archive for Windows on $processor, in a new prefix of Wine's" windows "$@" $processor
    done
}

package_minimal() {
    install_for_tests fish zsh
    build minimal --auto-features=disabled -Dtests=enabled -Doptimization=1 --werror
    run_tests minimal
    trial "the build with every feature off" minimal "$PWD/build/minimal"
}
