# shellcheck shell=bash
# Fetches Debian source packages from wherever the system gets its binary ones.

# list_sources DIRECTORY [SED_COMMAND]
# Gives apt a list and a state of its own there, so that nothing of the system's is changed.
list_sources() {
    local file
    mkdir -p "$1/apt/sources" "$1/apt/lists/partial"
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ -f $file ]] || continue
        sed -E '/^deb-src/d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/; '"${2:-}" "$file" \
            >"$1/apt/sources/${file##*/}"
    done
    apt_in "$1" update
}

# apt_in DIRECTORY ARGUMENT...
apt_in() {
    env -C "$1" apt-get -q -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$1/apt/sources" \
        -o "Dir::State::Lists=$1/apt/lists" -o "Dir::Cache=$1/apt" \
        -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

# source_version DIRECTORY PACKAGE
# Of what unpack_source would fetch, with Debian's revision.
source_version() {
    rm -f "$1/$2"_*.dsc # apt gives no address for a file that it has.
    apt_in "$1" source --print-uris --only-source --dsc-only "$2" | grep -oP " \Q$2\E_\K\S+(?=\.dsc )"
}

# unpack_source DIRECTORY PACKAGE
# Leaves it as DIRECTORY/PACKAGE, with Debian's patches, which hold its security fixes.
unpack_source() {
    rm -rf "${1:?}/$2" "$1/$2"_*
    if [[ $2 == wslay ]]; then
        # As released, since not every mirror has Debian's part of it.
        apt_in "$1" source --download-only --only-source --tar-only "$2"
        mkdir "$1/$2"
        tar -xf "$1/$2"_*.orig.tar.gz -C "$1/$2" --strip-components 1
    else
        apt_in "$1" source --download-only --only-source "$2"
        dpkg-source --no-copy --extract "$1/$2"_*.dsc "$1/$2"
    fi
}
