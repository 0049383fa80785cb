# shellcheck shell=bash disable=SC2154 # It shares its variables with commands.sh.
# The drop-in archive for Windows.

# package_windows DIRECTORY VERSION
package_windows() {
    local name=playlog-$2-windows-x86_64 staging=$PWD/build/windows/archive
    git diff --quiet HEAD || {
        echo "The archive for Windows is built from the working tree, so commit first." >&2
        return 1
    }
    install clang lld llvm zip unzip
    configure_for_windows
    quietly ninja -C "$windows_build" engine/library/playlog.dll replay/playlog.exe
    rm -rf "$staging" "$1/$name.zip"
    gather_for_windows "$staging/$name"
    env -C "$staging" zip -qrX "$1/$name.zip" "$name"

    echo "Trying the drop-in archive for Windows, in a new prefix of Wine's" >&2
    local outside
    outside=$(mktemp -d)
    unzip -q "$1/$name.zip" -d "$outside"
    cp docs/examples/first_achievement.c "$outside"
    with_wine "$outside/wine" try_on_windows "$outside" "$outside/$name"
    rm -rf "$outside"
}

# gather_for_windows DIRECTORY
gather_for_windows() {
    quietly meson install -C "$windows_build" --no-rebuild --strip --destdir "$1"
    mv "$1/share/doc/playlog" "$1/licences"
    rm -r "${1:?}"/{share,lib/pkgconfig,include/playlog/sdl2.h}
    mv "$1/licences/LICENSE" "$1/licences/playlog.txt"
    cp build/windows/prefix/licences/* "$1/licences"
    cp /usr/share/doc/mingw-w64-common/copyright "$1/licences/mingw-w64.txt"
    git archive HEAD docs | tar -x -C "$1" --exclude=generators --exclude=meson.build
    echo 'This is playlog for 64-bit Windows. [Its page](docs/windows.md) says how to link it.' \
        >"$1/README.md"

    # Microsoft's form of the import library.
    {
        printf 'LIBRARY playlog.dll\nEXPORTS\n'
        llvm-readobj --coff-exports "$1/bin/playlog.dll" | sed -n 's/^ *Name: //p'
    } >"$1/lib/playlog.def"
    llvm-dlltool -m i386:x86-64 -d "$1/lib/playlog.def" -l "$1/lib/playlog.lib"
}

# try_on_windows DIRECTORY UNPACKED_ARCHIVE
try_on_windows() {
    cd "$1" || return
    cp "$2/bin/playlog.dll" .
    "$mingw-gcc" -I "$2/include" first_achievement.c -L "$2/lib" -lplaylog -o mingw.exe

    cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.16)
project(game C)
find_package(playlog REQUIRED)
add_executable(cmake first_achievement.c)
target_link_libraries(cmake playlog::playlog)
CMAKE
    quietly cmake -G Ninja . -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$mingw-gcc" \
        -DCMAKE_PREFIX_PATH="$2"
    quietly ninja

    # Microsoft's ABI and linker conventions. Its headers and C runtime are not in Debian, so
    # the example's one function of stdio.h is declared by hand, and taken from msvcrt.dll.
    mkdir runtime
    echo 'int puts(const char *);' >runtime/stdio.h
    echo 'int main(void); void exit(int); void mainCRTStartup(void) { exit(main()); }' >runtime/start.c
    printf 'LIBRARY msvcrt.dll\nEXPORTS\nputs\nexit\nmemcpy\nmemset\n' >runtime/msvcrt.def
    llvm-dlltool -m i386:x86-64 -d runtime/msvcrt.def -l runtime/msvcrt.lib
    clang --target=x86_64-pc-windows-msvc -ffreestanding -Wall -Werror -I runtime -I "$2/include" \
        -c first_achievement.c runtime/start.c
    lld-link /subsystem:console /out:msvc.exe first_achievement.o start.o \
        "$2/lib/playlog.lib" runtime/msvcrt.lib

    local game
    for game in mingw cmake msvc; do
        wine $game.exe >output
        grep -q 'Achievement unlocked' output
        wine "$2/bin/playlog.exe" replay --app harbour-lights --json >output
        grep -q '"identical": *true' output
    done
}
