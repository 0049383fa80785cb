# Completion of @NAME@ for bash, generated from the tool's own tables.

_@NAME@()
{
    local cur prev words cword split
    _init_completion -s -n : || return

    # What to offer: after an option, at an argument of a command, or among its options.
@BASH_TABLES@

    local command=. index=0 takes_options=true word i
    for ((i = 1; i < cword; i++)); do
        word=${words[i]}
        if $takes_options && [[ $word == -- ]]; then
            takes_options=false
        elif $takes_options && [[ $word == -[!0-9]* ]]; then
            [[ ! ${offers[$word]-} ]] || ((++i))
        elif [[ $command == . && $index == @COMMAND_POSITION@ ]]; then
            command=$word index=0
        else
            ((++index))
        fi
    done

    local offer=${offers[$command:$index]-${offers[$command:rest]-}}
    if ((i > cword)) || [[ $split == true ]]; then
        offer=${offers[$prev]-}
    elif $takes_options && [[ $cur == -* || ! $offer ]]; then
        offer=${offers[$command:options]-}
    fi

    case $offer in
    paths) _filedir ;;
    commands) mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$cur") ;;
    choice\ *) mapfile -t COMPREPLY < <(compgen -W "${offer#* }" -- "$cur") ;;
    list\ *)
        word=${cur##*,}
        mapfile -t COMPREPLY < <(compgen -P "${cur%"$word"}" -W "${offer#* }" -- "$word")
        ;;
    esac
} && complete -F _@NAME@ @NAME@
