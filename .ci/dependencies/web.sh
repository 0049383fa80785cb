# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with `build`.
# What differs for the browser. It also leaves Meson's cross file in the prefix.

cc=emcc ar=emar
packages=(cjson libzstd libsodium)
common_flags=(-Os -DNDEBUG)

# These settings of zstd's give up a little speed for a third of its size.
build_libzstd() {
    archive zstd lib/{common,compress,decompress}/*.c -- -DZSTD_NO_INLINE -DZSTD_STRIP_ERROR_STRINGS \
        -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT -DZSTD_TRACE=0 \
        -DDYNAMIC_BMI2=0
    headers . lib/zstd{,_errors}.h
    describe libzstd -lzstd
    licences=(LICENSE)
}

# Its configure script has nothing to find here, and would take minutes.
build_libsodium() {
    local files include=$PWD/src/libsodium/include
    mapfile -t files < <(find src/libsodium -name '*.c' | grep -vE 'avx|sse|aesni|sandy2x|xmm6')
    cp builds/msvc/version.h "$include/sodium"
    archive sodium "${files[@]}" -- -O2 -DCONFIGURED=1 -DNATIVE_LITTLE_ENDIAN -I"$include/sodium"
    headers . "$include/sodium.h"
    headers sodium "$include"/sodium/*.h
    describe libsodium -lsodium -DSODIUM_STATIC
    licences=(LICENSE)
}

cat >"$prefix/cross.ini" <<INI
[binaries]
c = 'emcc'
ar = 'emar'
strip = 'true'
pkgconfig = 'pkg-config'

[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'
dependency_folder = '$prefix/lib'

[built-in options]
c_args = ['-isystem$prefix/include']
c_link_args = ['-L$prefix/lib']
optimization = 's'
debug = false
b_staticpic = false

[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
INI
