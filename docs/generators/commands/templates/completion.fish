# Completion of @NAME@ for fish, generated from the tool's own tables.

# Prints the command, or "." before there is one, and how many of its arguments have been typed.
function __@NAME@_place
    set -l command .
    set -l index 0
    set -l is_value false
    for word in (commandline -opc)[2..-1]
        if $is_value
            set is_value false
        else if string match -qr -- '^-[^0-9]' $word
            contains -- $word@FISH_VALUED_OPTIONS@; and set is_value true
        else if test $command = . -a $index -eq @COMMAND_POSITION@
            set command $word
            set index 0
        else
            set index (math $index + 1)
        end
    end
    printf '%s\n' $command $index
end

function __@NAME@_is_in
    contains -- (__@NAME@_place)[1] $argv
end

function __@NAME@_is_at --argument-names command comparison index
    set -l place (__@NAME@_place)
    test $place[1] = $command; and test $place[2] $comparison $index
end

complete -c @NAME@ -f
@FISH_RULES@
