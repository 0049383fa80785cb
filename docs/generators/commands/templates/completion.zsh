#compdef @NAME@
# Generated from the tool's own tables.

_@NAME@() {
@ZSH_TABLES@

    # The words from the command on are completed as if it were a program.
    local -i position=@COMMAND_POSITION@
    if (( position < 0 || CURRENT <= position + 2 )); then
        _arguments : $top
        return
    fi
    shift $(( position + 1 )) words
    (( CURRENT -= position + 1 ))

    local -a own
    case $words[1] in
@ZSH_CASES@
    esac
    _arguments -S : $own
}

_@NAME@ "$@"
