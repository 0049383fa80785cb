# shellcheck shell=bash disable=SC2154 # `dev` sources this, and has the other lists of packages.
# The C# binding: its tests on Mono and on .NET, and its NuGet packages.

mono_packages=(mono-mcs libmono-system-core4.0-cil iproute2 libsdl2-2.0-0)
PATH=$servers/dotnet/lib/dotnet:$PATH

# shellcheck source=.ci/dotnet/sdk.sh
source .ci/dotnet/sdk.sh

# csharp [PATTERN]
csharp() {
    install_for_tests "${mono_packages[@]}"
    build test -Dtests=enabled
    .ci/dotnet/on-mono build/test "$@"
}

# The benchmark has its rows for .NET only where that is installed.
build_csharp_bench() {
    .ci/dotnet/build-mono build/bench
    type -P dotnet >/dev/null || return 0
    quietly sdk build engine/bindings/csharp/Bench --output build/bench/dotnet
    ln -sf ../engine/library/libplaylog.so build/bench/dotnet
}

# Debian has no .NET, so one that is not installed already comes from conda-forge.
install_dotnet() {
    [[ $(command dotnet --version 2>/dev/null) != 10.* ]] || return 0
    type -P micromamba >/dev/null || {
        echo "Install version 10 of the .NET SDK, or micromamba, which can fetch it." >&2
        return 1
    }
    echo "Installing the .NET SDK in build/programs" >&2
    quietly micromamba create -y -p "$servers/dotnet" -c conda-forge dotnet-sdk=10
    hash -r
}

# dotnet [STEP...]
dotnet() {
    (($#)) || set -- test archives pack
    install_dotnet
    local step
    for step in "$@"; do
        case $step in
        test)
            install mono-devel
            csharp .
            .ci/dotnet/on-dotnet build/test
            ;;
        archives) package linux windows ;;
        pack)
            install unzip mono-devel
            .ci/dotnet/pack build/package
            ;;
        *)
            echo "There is no step \"$step\"; the steps are: test archives pack" >&2
            return 2
            ;;
        esac
    done
}
