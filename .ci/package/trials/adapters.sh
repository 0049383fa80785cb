# shellcheck shell=bash
# Builds the adapters' examples from a package, and runs them in a window. It follows common.sh.

# Prints the colour of the middle of the screen, which is the last part of Xvfb's file.
middle_colour() {
    tail -c $((4 * 854 * 240 - 4 * 427)) Xvfb_screen0 | od -An -N3 -tx1 | tr -d ' '
}

# await_middle ==|!= (the game's own colour)
await_middle() {
    local tries
    for ((tries = 0; tries < 300; tries++)); do
        if builtin test "$(middle_colour)" "$1" 996633; then return; fi
        sleep 0.1
    done
    return 1
}

# expect_example PROGRAM
# Home puts the Guide over the game, Escape takes it away, and the next Escape reaches the game.
expect_example() (
    set +o pipefail
    local lines number display_server game
    exec {lines}< <(exec Xvfb -displayfd 1 -nolisten tcp -noreset -nocursor -fbdir . -screen 0 854x480x24)
    display_server=$!
    trap 'kill "$display_server"; wait "$display_server"' EXIT
    read -r number <&"$lines"
    export DISPLAY=:$number
    rm -rf home
    as_player DISPLAY="$DISPLAY" timeout 60 "$1" &
    game=$!
    await_middle '=='
    xdotool search --name playlog windowfocus --sync key --window 0 Home
    await_middle '!='
    xdotool key Escape
    await_middle '=='
    xdotool key Escape
    wait "$game"
)

# expect_examples EXAMPLES SOURCES [LINKER OPTION...]
# pkg-config must find the package. The example for SDL3 is tried if it finds that too.
# shellcheck disable=SC2046 # The flags are meant to be split.
expect_examples() {
    local name
    for name in sdl2 glfw; do
        cc -o example "$1/${name}_opengl.c" "${@:3}" \
            $(pkg-config --cflags --libs "playlog-$name" playlog-opengl gl)
        expect_example ./example
    done
    cc -o example "$1/glfw_opengl.c" "$2"/{glfw,opengl}/*.c "${@:3}" \
        $(pkg-config --cflags --libs playlog glfw3 gl)
    expect_example ./example
    pkg-config --exists sdl3 || return 0
    cc -o example "$1/sdl3_renderer.c" "$2"/sdl3/*.c "${@:3}" $(pkg-config --cflags --libs playlog sdl3)
    expect_example ./example
}
