# shellcheck shell=bash
# What it takes to run a Linux program that was built for another processor.

# with_processor PROCESSOR COMMAND...
# The command, and all that it starts, may run such programs. Only aarch64 needs an emulator.
with_processor() (
    if [[ $1 != aarch64 || $(uname -m) == aarch64 || -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ]]; then
        exec "${@:2}"
    fi
    # Since Linux 6.7 a user namespace has its own table of emulators, so the system's is left alone.
    local elf_header='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
    local mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
    # shellcheck disable=SC2016 # The inner shell expands them.
    exec unshare --map-root-user --mount bash -ec '
        mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
        echo "$0" >/proc/sys/fs/binfmt_misc/register
        exec "$@"' ":qemu-aarch64:M::$elf_header:$mask:$(command -v qemu-aarch64-static):F" "${@:2}"
)
