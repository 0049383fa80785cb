# shellcheck shell=bash disable=SC2154
# The command `cluster` of ./dev, which reads this file.

# Installing PostgreSQL's packages would start a system service, so they are only unpacked.
unpack_postgres() {
    ! .ci/cluster/postgres find &>/dev/null && command -v apt-get >/dev/null || return 0
    install libpq5 libxml2 tzdata
    local unpacked=$servers/postgresql server
    server=$(apt-cache depends postgresql | grep -m1 -oE 'postgresql-[0-9]+')
    mkdir -p "$unpacked"
    echo "Unpacking $server in build/programs" >&2
    if quietly env -C "$unpacked" apt-get download "$server" "${server/-/-client-}"; then
        find "$unpacked" -maxdepth 1 -name '*.deb' -exec dpkg-deb -x {} "$unpacked" \; -delete
        rm -rf "$unpacked"/usr/share/{doc,locale} "$unpacked"/usr/lib/postgresql/*/lib/bitcode
    else
        echo "All that needs PostgreSQL is left out." >&2
    fi
}

# await PROCESS COMMAND...: repeats the command until it succeeds, unless the process ends.
await() {
    until "${@:2}" &>/dev/null; do
        kill -0 "$1" 2>/dev/null || return 1
        sleep 0.1
    done
}

# The nodes stop first, so that the writer can still give up its lease.
stop_cluster() {
    trap '' HUP INT TERM
    if ((${#node_processes[@]})); then
        kill "${node_processes[@]}" 2>/dev/null || true
        wait "${node_processes[@]}" 2>/dev/null || true
    fi
    kill -QUIT "${database_processes[@]}" 2>/dev/null || true
    wait
    rm -rf "$database_folder"
}

# start_database NAME PORT
start_database() {
    setsid .ci/cluster/postgres run "$database_folder" "$1" 127.0.0.1 "$2" &
    database_processes+=($!)
    await $! "$(.ci/cluster/postgres find)/pg_isready" --host 127.0.0.1 --port "$2" || {
        cat "$database_folder/$1.log" >&2
        return 1
    }
    printf '  %-8s process %-8s port %s\n' "$1" $! "$2"
}

# start_node HOME NUMBER [OPTION...]
start_node() {
    local store=$1/node-$2 port=$((17840 + $2)) diagnostics=$((17850 + $2))
    PGPASSFILE=$1/pgpass setsid build/server/service/playlogd --database "$store" \
        --postgres 'host=127.0.0.1,127.0.0.1 port=17861,17862 user=playlog dbname=postgres' \
        --port "$port" --diagnostics-port "$diagnostics" --cert "$1/certificate.pem" \
        --key "$1/key.pem" "${@:3}" >"$store.out" 2> >(trap '' INT && sed -u "s/^/node-$2: /" >&2) &
    node_processes+=($!)
    await $! grep -q diagnostics "$store.out"
    printf '  node-%-3s process %-8s port %s, http://127.0.0.1:%s/metrics\n' "$2" $! "$port" "$diagnostics"
}

# check_cluster [FAULTS [SEED]]
check_cluster() {
    install_for_tests
    echo "Building in build/test" >&2
    configure test -Dtests=enabled
    quietly ninja -C build/test tests/cluster/checker/checker service/playlogd service/playlog-admin replay/playlog
    exec build/test/tests/cluster/checker/checker "$@"
}

# It starts afresh each time. The database is not in build/, which its user may be unable to reach.
cluster() {
    [[ ${1:-} != check ]] || check_cluster "${@:2}"
    install "${build_packages[@]}" "${server_packages[@]}" openssl
    unpack_postgres
    .ci/cluster/postgres find >/dev/null
    build_server replay/playlog
    local home=$PWD/build/cluster number
    rm -rf "$home"
    prepare_example "$home"
    mv "$home/store" "$home/node-1"

    node_processes=() database_processes=() database_folder=$(mktemp -d)
    trap stop_cluster EXIT
    trap 'exit 0' HUP INT TERM
    .ci/cluster/postgres create "$database_folder" primary
    (umask 077 && echo "*:*:*:*:$(<"$database_folder/password")" >"$home/pgpass")
    start_database primary 17861
    .ci/cluster/postgres clone "$database_folder" standby 127.0.0.1 17861
    start_database standby 17862
    for number in 1 2 3; do
        start_node "$home" "$number" "$@"
    done
    introduce_example "$home" 17841
    printf '\nAny node will do, and the tools take any store in %s.\n' "$home"
    printf 'Kill the writer to see another take over. Ctrl-C stops them all.\n\n'
    wait "${node_processes[@]}" 2>/dev/null || true
}
