# shellcheck shell=bash
# What it takes to run a program for Windows.

# with_wine PREFIX COMMAND...
# The prefix's server stays up for the whole command, which spares each program a second of starting.
with_wine() (
    export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
    unset DISPLAY WAYLAND_DISPLAY
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill' EXIT
    wineserver --persistent
    wine wineboot &>"$WINEPREFIX/boot.log"
    "${@:2}"
)
