# shellcheck shell=bash
# What every trial shares. It works in a scratch directory outside the checkout, with a copy of the
# games in it, and stops at the first command that fails.
set -euxo pipefail

checkout=$(realpath "$(dirname "$0")/../../..")
scratch=$(mktemp -d)
server=
trap '[[ ! $server ]] || kill "$server"; rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$checkout/.ci/package/trials/game" "$checkout/docs/examples/first_achievement.c" .
mv first_achievement.c game

# What a trial may replace: the tool, and what stands before each program that is run.
tool=playlog
within=()

# as_player [VARIABLE=VALUE...] PROGRAM...
# Nothing of the caller's environment reaches it.
as_player() {
    local variables=(PATH="$PATH" HOME=home SDL_AUDIODRIVER=dummy)
    while [[ $1 == *=* ]]; do
        variables+=("$1")
        shift
    done
    env -i "${variables[@]}" "${within[@]}" "$@"
}

# expect_output PATTERN COMMAND...
expect_output() {
    local output
    output=$("${@:2}")
    grep -E -- "$1" <<<"$output"
}

# expect_simulation PROGRAM
expect_simulation() {
    cp -r "$checkout/docs/examples/best_lap" .
    expect_output '^The title, with values' as_player "$1" --title best_lap --seeds 2
}

# expect_first_achievement PROGRAM
# The award is saved, and the session replays both in the tool and in the game.
expect_first_achievement() {
    rm -rf home report
    expect_output '^Achievement unlocked$' as_player "$1"
    expect_output first-light as_player "$tool" achievements Pell --app harbour-lights
    expect_output '"identical": ?true' as_player "$tool" replay --app harbour-lights --json
    as_player "$tool" bundle --app harbour-lights --output report
    rm -r home
    expect_output '^Achievement unlocked$' as_player PLAYLOG_REPLAY=report "$1"
    [[ ! -e home/.local/share/harbour-lights ]]
}

# expect_shared PROGRAM, expect_static PROGRAM
expect_shared() {
    expect_output 'NEEDED.*libplaylog\.so' objdump -p "$1"
}

expect_static() {
    [[ $(objdump -p "$1") != *libplaylog* ]]
}

# make_certificate FILE KEY_FILE
make_certificate() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=trial \
        -addext subjectAltName=IP:127.0.0.1 -out "$1" -keyout "$2"
}

# serve DIRECTORY
# Starts the playlogd that is there on loopback, and sets `online` to the variables that lead to it.
serve() {
    make_certificate certificate.pem key.pem
    "$1/playlog-admin" store provision glowfly "$checkout/docs/examples/glowfly"
    "$1/playlog-admin" store user ada Ada <<<trial-password
    local lines line
    exec {lines}< <(exec "$1/playlogd" --database store --port 0 --cert certificate.pem --key key.pem)
    server=$!
    read -r line <&"$lines"
    online=(CNA_GAMER_SERVICES_ENDPOINT="https://127.0.0.1:${line##*:}/cna/v1" CNA_GAME_ID=glowfly
        CNA_GAMER_SERVICES_CA_BUNDLE=certificate.pem)
}

expect_tool_online() {
    rm -rf home
    expect_output '"ok":true' as_player "${online[@]}" "$tool" run - --app glowfly \
        <<<'{"op":"signIn","username":"ada","password":"trial-password"}'
}

# expect_game_online PROGRAM
expect_game_online() {
    rm -rf home
    as_player "${online[@]}" "$1" ada trial-password first-spark
    expect_output '"earned": ?true' as_player "$tool" achievements Ada --store store --json
    expect_output '"identical": ?true' as_player "$tool" replay --app glowfly --json
}

# expect_games DIRECTORY
# The four programs that game/ builds with CMake or Meson.
expect_games() {
    expect_shared "$1/shared"
    expect_first_achievement "$1/shared"
    as_player "$1/overlay"
    expect_static "$1/static"
    expect_first_achievement "$1/static"
    expect_static "$1/static-overlay"
    as_player "$1/static-overlay"
}
